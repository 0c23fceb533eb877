#include "core/io/text/text_sink.hpp"

#include "core/io/text/compression.hpp"

namespace tenon {

class TextSink::TextPart final : public Sink::Part {
 public:
  explicit TextPart(TextSink& sink) : sink_(sink) {}

  void add(const Batch& batch) override {
    Buffer<char> plain;
    blaming(sink_.blame_, [&] { sink_.writer_->render(batch, plain); });
    Buffer<char>& text = texts_.emplace_back();
    if (sink_.compression_ == Compression::None) {
      text = std::move(plain);
    } else {
      Buffer<char> roomy;  // As large as the plain text, which is too much to queue.
      appendPacked(roomy, std::string_view(plain), sink_.compression_);
      text.append(roomy.data(), roomy.size());
    }
    byteCount_ += text.size();
    rowCount_ += batch.rowCount;
  }
  bool isFull() const override { return byteCount_ >= kFullBytes; }
  void commit() override {
    sink_.addHeader();
    for (Buffer<char>& text : texts_) sink_.add(std::move(text), maker_);
    sink_.rowCount_ += rowCount_;
  }
  void complete() override {
    if (sink_.file_) blaming(sink_.blame_, [&] { sink_.file_->writeSome(); });
  }

 private:
  static constexpr std::size_t kFullBytes = std::size_t{2} << 20U;

  TextSink& sink_;
  std::thread::id maker_ = std::this_thread::get_id();
  std::vector<Buffer<char>> texts_;
  std::size_t byteCount_ = 0;
  std::uint64_t rowCount_ = 0;
};

TextSink::TextSink(std::shared_ptr<const RowWriter> writer, const std::filesystem::path& path,
                   Diagnostic blame)
    : writer_(std::move(writer)), compression_(FileName(path).compression), blame_(std::move(blame)) {
  file_ = blaming(blame_, [&] { return std::make_unique<FileAppender>(path); });
}

TextSink::TextSink(std::shared_ptr<const RowWriter> writer, Consumer consumer, Diagnostic blame)
    : writer_(std::move(writer)), consumer_(std::move(consumer)), blame_(std::move(blame)) {}

std::unique_ptr<Sink::Part> TextSink::newPart(std::size_t /*worker*/) {
  return std::make_unique<TextPart>(*this);
}

void TextSink::add(Buffer<char> text, std::thread::id maker) {
  if (file_)
    file_->add(std::move(text), maker);
  else if (!text.empty())
    consumer_(std::string_view(text));
}

// Not before the first rows, so that a run that fails while building a join has printed nothing.
void TextSink::addHeader() {
  if (std::exchange(hasHeader_, true)) return;
  Buffer<char> bytes;
  appendPacked(bytes, writer_->header(), compression_);
  add(std::move(bytes));
}

void TextSink::finish(const Workers& /*workers*/) {
  addHeader();
  if (file_) blaming(blame_, [&] { file_->close(); });
}

void TextSink::commit() {
  if (file_) blaming(blame_, [&] { file_->commit(); });
}

SinkFactory textSinks(std::function<std::shared_ptr<const RowWriter>(const Schema&)> makeWriter) {
  return [makeWriter = std::move(makeWriter)](const Schema& schema, const std::filesystem::path& path,
                                              const Diagnostic& blame) {
    return std::make_shared<TextSink>(makeWriter(schema), path, blame);
  };
}

}  // namespace tenon
