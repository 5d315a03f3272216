// The runtime API: launches, and what a kernel needs of the device.

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

#include "api/graphs.hpp"
#include "api/limits.hpp"
#include "api/streams.hpp"

using namespace warpsim;
using namespace warpsim::api;

namespace {

Index as_index(dim3 shape) {
  return {shape.x, shape.y, shape.z};
}

const Kernel* find_kernel(Call& call, const void* stub) {
  const Kernel* kernel = call.simulator.program.kernel(stub);
  if (kernel == nullptr) {
    call.misuse(cudaErrorInvalidResourceHandle, Kind::invalid_launch,
                words(call.name, " is not given a __global__ function"), {},
                {"pass the kernel's name", Topic::launches});
  }
  return kernel;
}

std::size_t dynamic_shared_limit(const Call& call, const Kernel& kernel) {
  return dynamic_limit(call.tuning(), kernel);
}

bool is_within_limits(Call& call, const Launch& launch) {
  const std::optional<Finding> refusal = check_limits(launch, call.tuning());
  return !refusal || call.misuse(cudaErrorInvalidValue, refusal->kind, refusal->what,
                                 refusal->details, refusal->advice);
}

bool take_arguments(Call& call, Launch& launch, void** arguments) {
  return launch.take_arguments(
      [&](const Parameter& parameter, std::size_t index) -> const void* {
        const void* value = arguments != nullptr ? arguments[index] : nullptr;
        const Allocation* holder = call.memory.find(value);
        if (address_of(value) >= first_address &&
            (holder == nullptr || holder->space != Space::device)) {
          return value;
        }
        call.misuse(
            cudaErrorInvalidValue, Kind::invalid_launch,
            words(launch.kernel->name, " is not given the address of a value for ",
                  parameter.name),
            {},
            {"cudaLaunchKernel takes the address of each argument, even of a pointer",
             Topic::launches});
        return nullptr;
      });
}

int resident_blocks(const Call& call, const Kernel& kernel, int threads,
                    std::size_t dynamic_bytes) {
  return std::cmp_greater(threads, max_threads) ||
                 dynamic_bytes > dynamic_shared_limit(call, kernel)
             ? 0
             : blocks_on_one_sm(kernel, threads, dynamic_bytes);
}

/// How many of a launch's blocks the device can hold at once.
std::uint64_t room_for(const Call& call, const Launch& launch) {
  return multiprocessors * resident_blocks(call, *launch.kernel,
                                           std::max<int>(volume(launch.block), 1),
                                           launch.shared_bytes);
}

int largest_cluster(const Call& call, const Kernel& kernel) {
  return call.tuning().with_large_clusters.contains(&kernel) ? 16 : 8;
}

Launch configured(const Call& call, const Kernel& kernel,
                  const cudaLaunchConfig_t& given) {
  Launch launch{&kernel,
                as_index(given.gridDim),
                as_index(given.blockDim),
                given.dynamicSmemBytes,
                call.place,
                {}};
  launch.device = call.memory.device;
  launch.cluster = volume(kernel.cluster) != 0 ? kernel.cluster : launch.cluster;
  for (const auto& [id, value] : std::span(given.attrs, given.numAttrs)) {
    if (id == cudaLaunchAttributeClusterDimension) {
      launch.cluster = {value.clusterDim.x, value.clusterDim.y, value.clusterDim.z};
    }
    launch.cooperative |=
        id == cudaLaunchAttributeCooperative && value.cooperative != 0;
    launch.may_start_early |=
        id == cudaLaunchAttributeProgrammaticStreamSerialization &&
        value.programmaticStreamSerializationAllowed != 0;
  }
  return launch;
}

bool can_run_together(Call& call, const Launch& launch) {
  const Kernel& kernel = *launch.kernel;
  const Index cluster = launch.cluster;
  const auto refuse = [&](cudaError_t code, const char* hint, const auto&... fault) {
    return call.misuse(
        code, Kind::invalid_launch, words(kernel.name, " is launched with ", fault...),
        {words("the grid is ", launch.grid, " and each block is ", launch.block)},
        {hint, Topic::launches});
  };
  if (volume(cluster) == 0 ||
      std::cmp_greater(volume(cluster), largest_cluster(call, kernel)) ||
      (volume(kernel.cluster) != 0 &&
       std::memcmp(&cluster, &kernel.cluster, sizeof(Index)) != 0)) {
    return refuse(
        cudaErrorInvalidClusterSize,
        "a cluster has 1 to 8 blocks, and must agree with any __cluster_dims__",
        "clusters of ", cluster);
  }
  if (launch.grid.x % cluster.x + launch.grid.y % cluster.y +
          launch.grid.z % cluster.z !=
      0) {
    return refuse(cudaErrorInvalidClusterSize,
                  "the grid still counts blocks; round it up to whole clusters",
                  "a grid that is no multiple of its clusters, which are ", cluster);
  }
  return !launch.cooperative || volume(launch.grid) <= room_for(call, launch) ||
         refuse(
             cudaErrorCooperativeLaunchTooLarge,
             "launch at most cudaOccupancyMaxActiveBlocksPerMultiprocessor times the "
             "number of SMs, and give each thread a loop",
             volume(launch.grid),
             " blocks that must run at once, and this device holds ",
             room_for(call, launch));
}

bool is_of_current_device(Call& call, const CUstream_st& stream) {
  return stream.device == call.memory.device ||
         call.misuse(cudaErrorInvalidResourceHandle, Kind::wrong_device,
                     words(call.name, " is launched on device ", call.memory.device,
                           ", in a stream of device ", stream.device));
}

/// The stream's last operation, if a programmatic dependent launch may overlap it.
std::size_t overtaken_by(const Launch& launch, const CUstream_st& stream) {
  if (!launch.may_start_early || stream.capture != nullptr) {
    return 0;
  }
  Queue& queue = simulator().queue;
  const std::size_t last = queue.streams()[stream.number].last;
  return queue.host_clock().covers(stream.number, last) ? 0 : last;
}

void start(Call& call, const void* stub, const cudaLaunchConfig_t& given,
           void** arguments) {
  const Kernel* kernel = find_kernel(call, stub);
  if (kernel == nullptr) {
    return;
  }
  call.name = kernel->name;
  if (std::exchange(call.thread.lacks_chevrons, false)) {
    call.misuse(
        cudaErrorMissingConfiguration, Kind::invalid_launch,
        words(call.name, " is a kernel, and was called without <<<blocks, threads>>>"));
    return;
  }
  const auto launch = std::make_shared<Launch>(configured(call, *kernel, given));
  CUstream_st* stream = find_stream(call, given.stream);
  if (stream != nullptr && is_of_current_device(call, *stream) &&
      is_within_limits(call, *launch) && can_run_together(call, *launch) &&
      take_arguments(call, *launch, arguments)) {
    launch->resident = room_for(call, *launch);
    launch->overtakes = overtaken_by(*launch, *stream);
    Task task =
        call.task(cudaGraphNodeTypeKernel, [launch] { simulator().run(*launch); });
    task.parameters.kernel = {const_cast<void*>(stub),
                              given.gridDim,
                              given.blockDim,
                              static_cast<unsigned>(given.dynamicSmemBytes),
                              nullptr,
                              nullptr};
    task.launch = launch;
    task.attributes.assign(given.attrs, given.attrs + given.numAttrs);
    issue(call, *stream, std::move(task));
  }
}

}  // namespace

void warpsim::api::issue_kernel(Call& call, const void* stub,
                                const cudaLaunchConfig_t& given, void** arguments) {
  start(call, stub, given, arguments);
}

// The compiler turns `kernel<<<...>>>(arguments)` into a push, and a call of the
// kernel's stub. The stub pops, and calls cudaLaunchKernel with its own address.

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block,
                                                size_t shared_bytes,
                                                cudaStream_t stream) {
  const platform::Turn turn;
  this_thread().configurations.push_back(
      {grid, block, shared_bytes, stream, calling_place()});
  return 0;
}

extern "C" cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block,
                                                  size_t* shared_bytes,
                                                  cudaStream_t* stream) {
  const platform::Turn turn;
  HostThread& thread = this_thread();
  thread.lacks_chevrons = thread.configurations.empty();
  if (thread.lacks_chevrons) {
    return cudaErrorMissingConfiguration;
  }
  const Configuration& last = thread.configurations.back();
  *grid = last.grid;
  *block = last.block;
  *shared_bytes = last.shared_bytes;
  *stream = last.stream;
  thread.chevrons = last.place;
  thread.configurations.pop_back();
  return cudaSuccess;
}
// NOLINTEND(bugprone-reserved-identifier)

extern "C" cudaError_t cudaLaunchKernel(const void* stub, dim3 grid, dim3 block,
                                        void** arguments, size_t shared_bytes,
                                        cudaStream_t handle) {
  return answer(__func__, [&](Call& call) {
    call.place = std::exchange(call.thread.chevrons, {}).value_or(call.place);
    start(call, stub, {grid, block, shared_bytes, handle, nullptr, 0}, arguments);
  });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* configuration,
                                const void* stub, void** arguments) {
  return answer(__func__,
                [&](Call& call) { start(call, stub, *configuration, arguments); });
}

cudaError_t cudaLaunchCooperativeKernel(const void* stub, dim3 grid, dim3 block,
                                        void** arguments, size_t shared_bytes,
                                        cudaStream_t handle) {
  return answer(__func__, [&](Call& call) {
    cudaLaunchAttribute cooperative{cudaLaunchAttributeCooperative, {.cooperative = 1}};
    start(call, stub, {grid, block, shared_bytes, handle, &cooperative, 1}, arguments);
  });
}

cudaError_t cudaOccupancyMaxActiveClusters(int* clusters, const void* stub,
                                           const cudaLaunchConfig_t* configuration) {
  return answer(__func__, [&](Call& call) {
    if (const Kernel* kernel = find_kernel(call, stub)) {
      const Launch launch = configured(call, *kernel, *configuration);
      call.store(clusters,
                 std::max<int>(1, room_for(call, launch) / volume(launch.cluster)));
    }
  });
}

cudaError_t cudaOccupancyMaxPotentialClusterSize(int* blocks, const void* stub,
                                                 const cudaLaunchConfig_t*) {
  return answer(__func__, [&](Call& call) {
    if (const Kernel* kernel = find_kernel(call, stub)) {
      call.store(blocks, largest_cluster(call, *kernel));
    }
  });
}

cudaError_t cudaFuncSetAttribute(const void* stub, cudaFuncAttribute attribute,
                                 int value) {
  return answer(__func__, [&](Call& call) {
    const Kernel* kernel = find_kernel(call, stub);
    if (kernel == nullptr) {
      return;
    }
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
      const std::size_t most = most_shared_bytes - kernel->shared_bytes;
      if (call.require(value >= 0 && std::cmp_less_equal(value, most),
                       cudaErrorInvalidValue, " can give ", kernel->name, " at most ",
                       most, " bytes of shared memory")) {
        call.tuning().dynamic_shared_limits[kernel] = value;
      }
    } else if (attribute == cudaFuncAttributeNonPortableClusterSizeAllowed) {
      std::set<const Kernel*>& allowed = call.tuning().with_large_clusters;
      if (value != 0) {
        allowed.insert(kernel);
      } else {
        allowed.erase(kernel);
      }
    } else if (call.require(attribute == cudaFuncAttributePreferredSharedMemoryCarveout,
                            cudaErrorInvalidValue, " knows no attribute ",
                            static_cast<int>(attribute)) &&
               call.require(value >= cudaSharedmemCarveoutDefault && value <= 100,
                            cudaErrorInvalidValue, " takes a carveout in percent")) {
      call.tuning().carveouts[kernel] = value;
    }
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* stub) {
  return answer(__func__, [&](Call& call) {
    const Kernel* kernel = find_kernel(call, stub);
    if (kernel == nullptr || !call.store(attributes, {})) {
      return;
    }
    if (kernel->borrowers == nullptr) {
      call.simulator.report({Kind::failed_call, call.place,
                             "only nvcc knows what a kernel needs of registers, local "
                             "memory and constant memory, so those are given as 0"});
    }
    attributes->sharedSizeBytes = kernel->shared_bytes;
    attributes->maxThreadsPerBlock = std::min(kernel->max_threads, max_threads);
    attributes->maxDynamicSharedSizeBytes = dynamic_shared_limit(call, *kernel);
    attributes->preferredShmemCarveout =
        call.tuning()
            .carveouts.try_emplace(kernel, cudaSharedmemCarveoutDefault)
            .first->second;
    attributes->ptxVersion = 90;
    attributes->binaryVersion = 90;
  });
}

cudaError_t cudaFuncGetName(const char** name, const void* stub) {
  return answer(__func__, [&](Call& call) {
    if (const Kernel* kernel = find_kernel(call, stub)) {
      call.store(name, kernel->symbol);
    }
  });
}

cudaError_t cudaFuncGetParamInfo(const void* stub, size_t index, size_t* offset,
                                 size_t* bytes) {
  return answer(__func__, [&](Call& call) {
    const Kernel* kernel = find_kernel(call, stub);
    if (kernel != nullptr && index >= kernel->parameter_count) {
      call.fail(cudaErrorInvalidValue);  // This is how a program counts them.
    } else if (kernel != nullptr &&
               call.store(offset, kernel->parameters[index].offset) &&
               bytes != nullptr) {
      call.store(bytes, kernel->parameters[index].bytes);
    }
  });
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, const void* stub,
                                                      int blocks, int threads) {
  return answer(__func__, [&](Call& call) {
    const Kernel* kernel = find_kernel(call, stub);
    if (kernel != nullptr &&
        call.require(blocks > 0 && threads > 0 &&
                         blocks <= resident_blocks(call, *kernel, threads, 0),
                     cudaErrorInvalidValue,
                     " is given more blocks than an SM can hold, or none")) {
      const std::size_t share =
          (most_shared_bytes + reserved_shared_bytes) / blocks / 128 * 128;
      call.store(bytes, std::min(share - kernel->shared_bytes,
                                 dynamic_shared_limit(call, *kernel)));
    }
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* blocks, const void* stub, int threads, size_t shared_bytes, unsigned flags) {
  const cudaError_t status = describe(__func__, [&](Call& call) {
    call.require_flags(flags, cudaOccupancyDisableCachingOverride);
  });
  return status != cudaSuccess ? status
                               : cudaOccupancyMaxActiveBlocksPerMultiprocessor(
                                     blocks, stub, threads, shared_bytes);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* stub,
                                                          int threads,
                                                          size_t shared_bytes) {
  return answer(__func__, [&](Call& call) {
    const Kernel* kernel = find_kernel(call, stub);
    if (kernel != nullptr && call.require(threads > 0, cudaErrorInvalidValue,
                                          " is given blocks of no threads")) {
      call.store(blocks, resident_blocks(call, *kernel, threads, shared_bytes));
    }
  });
}

cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads,
                                               const void* stub, size_t shared_bytes,
                                               int most_threads) {
  const auto always = [](void* bytes, int) { return *static_cast<size_t*>(bytes); };
  return find_block_size(__func__, blocks, threads, stub, always, &shared_bytes,
                         most_threads, 0);
}

cudaError_t warpsim::api::find_block_size(const char* name, int* blocks, int* threads,
                                          const void* stub,
                                          size_t (*shared_bytes)(void*, int),
                                          void* context, int most_threads,
                                          unsigned flags) {
  return answer(name, [&](Call& call) {
    const Kernel* kernel = find_kernel(call, stub);
    if (kernel == nullptr ||
        !call.require_flags(flags, cudaOccupancyDisableCachingOverride) ||
        !call.store(blocks, 0) || !call.store(threads, 0)) {
      return;
    }
    int limit = std::min(kernel->max_threads, max_threads);
    limit = most_threads > 0 ? std::min(limit, most_threads) : limit;
    // Of the sizes that keep the most threads resident, it gives the largest.
    for (int size = limit; size > 0; size = (size - 1) / 32 * 32) {
      const int resident =
          resident_blocks(call, *kernel, size, shared_bytes(context, size));
      if (resident * size > *blocks * *threads) {
        *blocks = resident;
        *threads = size;
      }
    }
    *blocks *= multiprocessors;
  });
}
