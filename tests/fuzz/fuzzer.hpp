// What every target shares: libFuzzer's entry point, and a check that it takes for a crash.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string_view>

namespace tenon::test {

/// Each target defines it.
void fuzz(std::string_view bytes);

inline void require(bool holds, std::string_view promise) {
  if (holds) return;
  std::cerr << "Broken: " << promise << '\n';
  std::abort();
}

}  // namespace tenon::test

// NOLINTNEXTLINE(readability-identifier-naming, misc-definitions-in-headers)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  tenon::test::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
