// kind: missing-sync
// A captured dependent launch starts early in every launch of its graph.
__global__ void produce(int* values) {
  values[threadIdx.x] = threadIdx.x;
}

__global__ void consume(const int* values, int* doubled) {
  doubled[threadIdx.x] = 2 * values[threadIdx.x];  // <-- here
}

int main() {
  int* values = nullptr;
  cudaMalloc(&values, 128 * sizeof(int));
  cudaStream_t stream = nullptr;
  cudaStreamCreate(&stream);
  cudaLaunchAttribute early = {};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t launch{1, 64, 0, stream, &early, 1};

  cudaGraph_t graph = nullptr;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  produce<<<1, 64, 0, stream>>>(values);
  cudaLaunchKernelEx(&launch, consume, values, values + 64);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExec_t instance = nullptr;
  cudaGraphInstantiate(&instance, graph);
  cudaGraphLaunch(instance, stream);
  cudaFree(values);
}
