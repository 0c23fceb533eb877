// GCC calls a function at each block of code, where libFuzzer wants a counter raised. This joins the two.
#include <cstdint>

// NOLINTBEGIN: libFuzzer and the linker choose these names.
extern "C" {

[[gnu::section("__libfuzzer_extra_counters"), gnu::aligned(64)]] std::uint8_t blockCounters[1U << 16U];

[[gnu::no_sanitize_coverage, gnu::no_sanitize("address", "undefined")]] void
__wrap___sanitizer_cov_trace_pc() {
  const auto block = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0));
  ++blockCounters[(block * 0x9E3779B97F4A7C15U) >> 48U];
}

void __sanitizer_cov_trace_cmpf(float, float) {}
void __sanitizer_cov_trace_cmpd(double, double) {}
}
// NOLINTEND
