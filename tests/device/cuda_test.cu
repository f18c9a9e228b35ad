// usage: cuda_test FOLDER_OF_BUNDLED_SAMPLES      The status is 77 where there is no GPU.

#include <fstream>
#include <iostream>
#include <stochjet/interop/cuda.hpp>
#include <string>
#include "checks.hpp"

namespace sj = stochjet;

int main(int argc, char** argv) try {
  const std::string folder = argc > 1 ? argv[1] : ".";
  int gpus = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&gpus); status != cudaSuccess || gpus == 0) {
    std::cout << "Skipped, for want of a GPU: " << cudaGetErrorString(status) << '\n';
    return 77;
  }

  bool passed = true;
  const auto report = [&passed](const std::string& name, std::size_t all, std::size_t differing) {
    std::cout << name << ": " << differing << " of " << all << " jets differ\n";
    passed = passed && differing == 0;
  };
  for (const std::size_t memory : {0, 1 << 20}) {
    const sj::cuda_device gpu{.memory = memory};
    test::device_checks(gpu, test::mixed_jets(folder), report).run(1000);
  }

  std::ifstream file(folder + "/w14_pileup140.dat");
  const sj::cuda_device gpu;
  test::device_checks(gpu, bench::read_plain_jets(file), report)
      .compare("under pileup", sj::clusterer{}, {.trees = 64});
  return passed ? 0 : 1;
} catch (const std::exception& problem) {
  std::cerr << problem.what() << '\n';
  return 1;
}
