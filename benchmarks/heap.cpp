#include "heap.hpp"
#include <malloc.h>
#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <new>

namespace {

std::atomic<bool> counting = false;
std::mutex ledger;
double held = 0;
double peak = 0;

void count(void* block, double sign) {
  if (!counting.load(std::memory_order_relaxed)) return;
  const std::lock_guard lock(ledger);
  held += sign * static_cast<double>(malloc_usable_size(block));
  peak = std::max(peak, held);
}

void* taken(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  count(block, 1);
  return block;
}

void give_back(void* block) {
  count(block, -1);
  std::free(block);
}

}  // namespace

void* operator new(std::size_t bytes) { return taken(std::malloc(bytes)); }
void operator delete(void* block) noexcept { give_back(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { give_back(block); }

void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return taken(memalign(static_cast<std::size_t>(alignment), bytes));
}

void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { give_back(block); }

void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  give_back(block);
}

double bench::peak_heap_bytes(const std::function<void()>& work) {
  held = 0;
  peak = 0;
  counting = true;
  work();
  counting = false;
  return peak;
}
