/// @file
/// Passes floats from one rank's GPU to another's.
#pragma once

#include <mpi.h>

#include <algorithm>
#include <cstddef>

#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

#include "../../../common/options.cuh"
#include "job.cuh"

namespace many_gpus {

/// Whether MPI is given device pointers. Otherwise messages are staged on the host.
inline bool cuda_aware = false;

inline void add_cuda_aware_option(book::Options& options) {
  options.add_flag("--cuda-aware", cuda_aware, "give MPI device pointers");
}

/// Whether this MPI says that it takes device pointers. Only Open MPI is asked.
inline bool takes_device_pointers() {
#ifdef MPIX_CUDA_AWARE_SUPPORT
  return BOOK_HAS_REAL_DEVICE_POINTERS && MPIX_Query_cuda_support() == 1;
#else
  return BOOK_HAS_REAL_DEVICE_POINTERS;
#endif
}

/// Floats in pinned host memory.
class Pinned {
 public:
  explicit Pinned(std::size_t count) {
    CUDA_CHECK(cudaMallocHost(&data_, (count + 1) * sizeof(float)));  // Never 0 bytes.
    std::fill_n(data_, count, 0.0f);  // The simulator cannot see MPI write them.
  }
  ~Pinned() {
    cudaFreeHost(data_);
  }
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;

  float* data() const {
    return data_;
  }

 private:
  float* data_ = nullptr;
};

/// Floats in this rank's device memory, and the rank that they go to or come from.
struct Message {
  float* data;
  int count;
  int rank;  ///< MPI_PROC_NULL, if there is no such neighbour.
};

class Link {
 public:
  /// @param capacity The most floats in one message.
  Link(MPI_Comm group, std::size_t capacity)
      : group(group), outbox_(capacity), inbox_(capacity) {
    if (cuda_aware && !takes_device_pointers()) {
      book::fail(
          "--cuda-aware needs a GPU, and an MPI that was built for CUDA and has it "
          "switched on. For conda's Open MPI, set OMPI_MCA_opal_cuda_support=1.");
    }
  }

  /// Waits for `stream`, sends one message and receives another. Later work in that
  /// stream sees what has come. Other streams run on meanwhile.
  // begin: pass
  void pass(Message out, Message in, cudaStream_t stream) const {
    float* sent = cuda_aware ? out.data : outbox_.data();
    float* received = cuda_aware ? in.data : inbox_.data();
    if (!cuda_aware && out.rank != MPI_PROC_NULL) {
      CUDA_CHECK(cudaMemcpyAsync(sent, out.data, out.count * sizeof(float),
                                 cudaMemcpyDeviceToHost, stream));
    }
    CUDA_CHECK(cudaStreamSynchronize(stream));  // MPI knows nothing of streams.
    MPI_Sendrecv(sent, out.count, MPI_FLOAT, out.rank, /*tag=*/0,    //
                 received, in.count, MPI_FLOAT, in.rank, /*tag=*/0,  //
                 group, MPI_STATUS_IGNORE);
    if (!cuda_aware && in.rank != MPI_PROC_NULL) {
      CUDA_CHECK(cudaMemcpyAsync(in.data, received, in.count * sizeof(float),
                                 cudaMemcpyHostToDevice, stream));
    }
  }
  // end: pass

  const MPI_Comm group;

 private:
  Pinned outbox_;
  Pinned inbox_;
};

}  // namespace many_gpus
