// A graph's first kernel follows all that is ahead of the graph, and needs no wait. Its
// second waits for the first.
#include <cstdio>
#include <initializer_list>

__global__ void add_one(int* values, [[maybe_unused]] bool waits) {
#if __CUDA_ARCH__ >= 900
  if (waits) {
    cudaGridDependencySynchronize();
  }
#endif
  values[threadIdx.x] += 1;
}

int main() {
  int* values = nullptr;
  cudaMalloc(&values, 64 * sizeof(int));
  cudaMemset(values, 0, 64 * sizeof(int));
  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  cudaLaunchAttribute early = {};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t launch{1, 64, 0, stream, &early, 1};

  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  for (const bool waits : {false, true}) {
    cudaLaunchKernelEx(&launch, add_one, values, waits);
  }
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t instance = nullptr;
  cudaGraphInstantiate(&instance, graph);
  cudaGraphLaunch(instance, stream);
  cudaGraphLaunch(instance, stream);
  int last = 0;
  cudaMemcpy(&last, values + 63, sizeof(int), cudaMemcpyDeviceToHost);
  cudaGraphExecDestroy(instance);
  cudaGraphDestroy(graph);
  cudaStreamDestroy(stream);
  cudaFree(values);
  std::puts(last == 4 ? "OK" : "wrong");
}
