// Rows as text, in order. Workers render in parallel.
#pragma once

#include <functional>
#include <memory>

#include "core/base/file_appender.hpp"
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

  void add(Buffer<char> text, std::thread::id maker = std::this_thread::get_id());
  void addHeader();

  std::shared_ptr<const RowWriter> writer_;
  std::unique_ptr<FileAppender> file_;
  Compression compression_ = Compression::None;
  Consumer consumer_;
  Diagnostic blame_;
  bool hasHeader_ = false;
  std::uint64_t rowCount_ = 0;
};

SinkFactory textSinks(std::function<std::shared_ptr<const RowWriter>(const Schema&)> makeWriter);

}  // namespace tenon
