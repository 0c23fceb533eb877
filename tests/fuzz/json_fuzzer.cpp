#include "tests/fuzz/file_fuzzer.hpp"

void tenon::test::fuzz(std::string_view bytes) {
  fuzzTextReader(bytes, [](const TextFile& file) { return makeJsonReader(file); });
}
