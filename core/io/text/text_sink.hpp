// Rows as text, in order. Workers render in parallel; a file is also written in parallel, at offsets that are
// reserved in order.
#pragma once

#include <functional>
#include <memory>

#include "core/base/files.hpp"
#include "core/exec/stream.hpp"
#include "core/io/file_name.hpp"
#include "core/io/table.hpp"
#include "core/io/text/row_writer.hpp"

namespace tenon {

class TextSink final : public OutputSink {
 public:
  using Consumer = std::function<void(std::string_view)>;

  /// The file at `path` is packed if its name says so, and replaced only by `commit`. Errors carry the step
  /// and range of `blame`.
  TextSink(std::shared_ptr<const RowWriter> writer, const std::filesystem::path& path, Diagnostic blame);
  /// `consumer` gets whole lines, one call at a time.
  TextSink(std::shared_ptr<const RowWriter> writer, Consumer consumer, Diagnostic blame);

  std::unique_ptr<Part> newPart(std::size_t worker) override;
  void finish(const Workers& workers) override;

  std::uint64_t rowCount() const override { return rowCount_; }
  void commit() override;

 private:
  class TextPart;

  std::uint64_t reserve(std::string_view text);
  void write(std::uint64_t offset, std::string_view text) const;
  void writeHeader();

  std::shared_ptr<const RowWriter> writer_;
  std::unique_ptr<AtomicFile> file_;
  Compression compression_ = Compression::None;
  Consumer consumer_;
  Diagnostic blame_;
  bool hasHeader_ = false;
  std::uint64_t size_ = 0;
  std::uint64_t rowCount_ = 0;
};

SinkFactory textSinks(std::function<std::shared_ptr<const RowWriter>(const Schema&)> makeWriter);

}  // namespace tenon
