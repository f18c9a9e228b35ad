#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <stochjet/execution/executor.hpp>
#include <type_traits>
#include <vector>

namespace stochjet {

/// An executor for the host's share of the work, with a device that has memory of its own. It also
/// has `launch(job, count)`, which calls `job(0)` … `job(count - 1)` there, and waits.
template <class Device>
concept device_executor =
    executor<Device> && requires(const Device device, void* to, const void* from, std::size_t n) {
      { device.memory_budget() } -> std::convertible_to<std::size_t>;
      { device.allocate(n) } -> std::same_as<std::shared_ptr<void>>;
      device.copy(to, from, n);
    };

namespace detail {

/// An array in a device's memory.
template <class T, device_executor Device>
  requires std::is_trivially_copyable_v<T>
class device_array {
 public:
  device_array(const Device& device, std::size_t size)
      : device_(device), size_(size), memory_(size == 0 ? nullptr : device.allocate(bytes())) {}

  device_array(const Device& device, const std::vector<T>& from)
      : device_array(device, from.size()) {
    if (size_ > 0) device_.copy(data(), from.data(), bytes());
  }

  T* data() const { return static_cast<T*>(memory_.get()); }

  std::vector<T> fetch() const {
    std::vector<T> values(size_);
    if (size_ > 0) device_.copy(values.data(), data(), bytes());
    return values;
  }

 private:
  std::size_t bytes() const { return size_ * sizeof(T); }

  const Device& device_;
  std::size_t size_;
  std::shared_ptr<void> memory_;
};

}  // namespace detail
}  // namespace stochjet
