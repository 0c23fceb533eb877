#include "core/io/text/stored_text.hpp"

#include <map>
#include <mutex>

#include "core/io/text/text_stream.hpp"

namespace tenon {
namespace {

// So that a change to a reader's options does not unpack its file again.
class LiveCopies {
 public:
  std::shared_ptr<const StoredText> find(const StoredText& wanted) {
    const std::scoped_lock lock(mutex_);
    const auto entry = texts_.find(wanted.path.string());
    auto text = entry != texts_.end() ? entry->second.lock() : nullptr;
    return text && text->stamp == wanted.stamp && text->encoding == wanted.encoding ? text : nullptr;
  }

  void add(const std::shared_ptr<const StoredText>& text) {
    const std::scoped_lock lock(mutex_);
    texts_[text->path.string()] = text;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const StoredText>> texts_;
};

}  // namespace

std::shared_ptr<const StoredText> TextStore::open(const std::filesystem::path& path, const Workers* workers) {
  static LiveCopies live;
  TextStream stream(path, encoding_);
  auto text = std::make_shared<StoredText>(path, stream.stamp(), stream.encoding(), stream.stamp().size);
  if (stream.isPlain()) return text;
  if (auto known = live.find(*text)) return known;

  text->offsetInCopy = size_;
  for (std::string_view piece = stream.next();; piece = stream.next()) {
    if (workers != nullptr) workers->checkStop();
    append(piece, path);
    if (piece.empty()) break;
  }
  text->copy = copies_;
  text->size = size_ - text->offsetInCopy;
  live.add(text);
  return text;
}

void TextStore::append(std::string_view text, const std::filesystem::path& path) {
  try {
    if (!copies_) copies_ = std::make_shared<platform::File>(platform::File::createScratch(scratchFolder()));
    copies_->write(size_, text);
    size_ += text.size();
  } catch (const std::system_error& error) {
    throw noScratchSpace(path.string(), error.code());
  }
}

}  // namespace tenon
