/// @file
/// Random matrices to multiply, and what their product must be.
#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <random>
#include <span>
#include <vector>

#include "../../common/check.cuh"
#include "../../common/compare_in_parallel.hpp"
#include "../../common/device_buffer.cuh"
#include "matrix.cuh"

namespace tiling {

/// The sizes of a product.
struct Shape {
  std::size_t m;  ///< The rows of A and of C.
  std::size_t n;  ///< The columns of B and of C.
  std::size_t k;  ///< The columns of A and the rows of B.
};

// begin: reference
/// One element of the product in double precision, and how far from it a sum of
/// `float` products can land, in whatever order they are added.
inline book::Expected expected_element(std::span<const float> a,
                                       std::span<const float> b, Shape shape,
                                       std::size_t row, std::size_t column) {
  double sum = 0;
  double magnitude = 0;
  for (std::size_t k = 0; k < shape.k; ++k) {
    const double product = double{a[row * shape.k + k]} * b[k * shape.n + column];
    sum += product;
    magnitude += std::abs(product);
  }
  // No product passes through more than K roundings on its way into the sum.
  const double growth = std::pow(1 + book::float_rounding, shape.k) - 1;
  return {sum, growth * magnitude};
}
// end: reference

/// How many random elements are checked when a product is too large to check whole.
constexpr std::size_t sample_size = 2048;

/// True if one CPU core would take more than about a second over the whole product.
inline bool needs_sampling(Shape shape) {
  return shape.m * shape.n > sample_size && 1.0 * shape.m * shape.n * shape.k > 3e8;
}

/// What each element of the product must be. Where needs_sampling() says so, only the
/// four corners and a seeded sample are computed, and the rest need only be finite.
inline std::vector<book::Expected> expected_product(std::span<const float> a,
                                                    std::span<const float> b,
                                                    Shape shape) {
  const std::size_t count = shape.m * shape.n;
  const book::Expected any_finite{0, std::numeric_limits<float>::max()};
  std::vector<book::Expected> expected(count, any_finite);
  const auto compute = [&](std::size_t index) {
    expected[index] = expected_element(a, b, shape, index / shape.n, index % shape.n);
  };
  if (needs_sampling(shape)) {
    compute(0);
    compute(shape.n - 1);
    compute(count - shape.n);
    compute(count - 1);
    std::mt19937_64 generator(3);
    for (std::size_t drawn = 0; drawn < sample_size; ++drawn) {
      compute(generator() % count);
    }
  } else {
    for (std::size_t index = 0; index < count; ++index) {
      compute(index);
    }
  }
  return expected;
}

/// Ends the program with one line if a Problem of this shape would not fit in memory.
inline void require_room_for(Shape shape) {
  const std::size_t outputs = shape.m * shape.n;
  const std::size_t bytes = ((shape.m + shape.n) * shape.k + outputs) * sizeof(float);
  book::require_memory(bytes, bytes + outputs * sizeof(book::Expected));
}

/// Describes the start of `buffer` as a matrix.
inline Matrix as_matrix(const book::DeviceBuffer<float>& buffer, std::size_t rows,
                        std::size_t columns) {
  return {buffer.data(), static_cast<unsigned>(rows), static_cast<unsigned>(columns)};
}

/// Two random matrices on the device, room for their product, and the right answer.
class Problem {
 public:
  /// Makes the matrices and computes the reference.
  explicit Problem(Shape shape)
      : Problem(shape, book::random_floats(shape.m * shape.k, 1),
                book::random_floats(shape.k * shape.n, 2)) {}

  /// Calls `launch` with A, B and C, and does not wait.
  template <typename Launch>
  void start(const Launch& launch) const {
    launch(as_matrix(a_, shape_.m, shape_.k), as_matrix(b_, shape_.k, shape_.n),
           as_matrix(c_, shape_.m, shape_.n));
  }

  /// Fills C with NaN, calls `launch`, and compares C with the reference.
  template <typename Launch>
  book::Comparison check(const Launch& launch) {
    c_.poison();
    start(launch);
    CUDA_CHECK(cudaGetLastError());
    return book::compare_in_parallel(c_.download(),
                                     [&](std::size_t i) { return expected_[i]; });
  }

 private:
  Problem(Shape shape, const std::vector<float>& a, const std::vector<float>& b)
      : shape_(shape),
        a_(a),
        b_(b),
        c_(shape.m * shape.n),
        expected_(expected_product(a, b, shape)) {}

  Shape shape_;
  book::DeviceBuffer<float> a_;
  book::DeviceBuffer<float> b_;
  book::DeviceBuffer<float> c_;
  std::vector<book::Expected> expected_;
};

}  // namespace tiling
