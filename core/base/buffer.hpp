// The array type of the hot paths.
#pragma once

#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <type_traits>
#include <utility>

#include "core/base/allocation.hpp"

namespace tenon {

/// Bytes that may be read or overwritten past the end of any Buffer. Loops use them to move short texts in
/// whole vectors, with no tail case.
inline constexpr std::size_t kPadding = 128;

/// Like std::vector for plain values, except that new elements stay uninitialised and kPadding follows the
/// end.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) { resize(size); }
  Buffer(std::size_t size, T value) { assign(size, value); }
  Buffer(std::initializer_list<T> values) { append(values.begin(), values.size()); }
  Buffer(const Buffer& other) { append(other.data_, other.size_); }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() {
    if (data_ != nullptr) platform::release(data_, bytesFor(capacity_));
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  const T* begin() const { return data_; }
  T* end() { return data_ + size_; }
  const T* end() const { return data_ + size_; }
  T& operator[](std::size_t index) { return data_[index]; }
  const T& operator[](std::size_t index) const { return data_[index]; }

  void reserve(std::size_t capacity) {
    if (capacity > capacity_) [[unlikely]]
      reallocate(capacity > 2 * capacity_ ? capacity : 2 * capacity_);
  }
  void resize(std::size_t size) {
    reserve(size);
    size_ = size;
  }
  void clear() { size_ = 0; }
  void assign(std::size_t size, T value) {
    resize(size);
    for (T& element : *this) element = value;
  }
  /// Adds `count` uninitialised elements and returns the first. Padding follows even if there are none.
  T* extend(std::size_t count) {
    if (count == 0) reserve(1);
    resize(size_ + count);
    return data_ + size_ - count;
  }
  void append(T value) { *extend(1) = value; }
  void append(const T* values, std::size_t count) {
    if (count > 0)
      std::memcpy(static_cast<void*>(extend(count)), static_cast<const void*>(values), count * sizeof(T));
  }
  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  static std::size_t bytesFor(std::size_t capacity) { return capacity * sizeof(T) + kPadding; }

  [[gnu::noinline]] void reallocate(std::size_t capacity) {
    data_ = static_cast<T*>(data_ == nullptr ? platform::allocate(bytesFor(capacity))
                                             : platform::reallocate(data_, bytesFor(capacity_),
                                                                    bytesFor(capacity), size_ * sizeof(T)));
    capacity_ = capacity;
  }

  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace tenon
