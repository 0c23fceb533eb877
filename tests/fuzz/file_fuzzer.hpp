// Reads a fuzzed file as a run would, and writes its rows out. Any exception but a Failure is a crash.
#pragma once

#include <fstream>
#include <optional>
#include <random>

#include "core/io/csv/csv.hpp"
#include "core/io/json/json.hpp"
#include "core/io/text/text_table.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace tenon::test {

/// This process's own, removed at its exit.
inline const std::filesystem::path& fuzzedFile() {
  struct Scratch {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("tenon-fuzz-" + std::to_string(std::random_device()()));
    ~Scratch() {
      std::error_code ignored;
      std::filesystem::remove(path, ignored);
    }
  };
  static const Scratch file;
  return file.path;
}

/// As TSV and as JSON lines, or nothing if the file is refused.
inline std::optional<std::string> fuzzedRows(const TableFactory& open, std::size_t chunkBytes = 0) {
  static const Workers workers(1, {}, {});
  try {
    std::shared_ptr<const Table> table = open({fuzzedFile(), chunkBytes, workers});
    if (!table->isVerified()) table = table->scanned(workers);
    const Schema schema = table->schema();
    if (table->fault() || schema.empty()) return std::nullopt;
    const auto source = table->source(FieldMask(schema.size(), true), {});
    const std::size_t chunkCount = source->divide(1);
    Buffer<char> out;
    for (const auto& writer : {makeCsvWriter(schema, '\t'), makeJsonWriter(schema)})
      for (std::size_t chunk = 0; chunk < chunkCount; ++chunk)
        source->read(chunk, [&](const Batch& batch) {
          if (batch.rowCount > 0) writer->render(batch, out);
        });
    return std::string(out.begin(), out.end());
  } catch (const Failure&) {
    return std::nullopt;
  }
}

inline void fuzzTextReader(std::string_view bytes, const ReaderFactory& makeReader) {
  std::ofstream(fuzzedFile(), std::ios::binary) << bytes;
  require(fuzzedRows(textTables(makeReader)) == fuzzedRows(textTables(makeReader), 8 + bytes.size() / 4),
          "the rows do not depend on the chunks");
}

}  // namespace tenon::test
