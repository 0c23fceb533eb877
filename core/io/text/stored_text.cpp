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

  try {
    Scratch scratch = takeScratch();
    text->copy = scratch.file;
    text->offsetInCopy = scratch.size;
    for (std::string_view piece = stream.next(); !piece.empty(); piece = stream.next()) {
      if (workers != nullptr) workers->checkStop();
      scratch.file->write(std::exchange(scratch.size, scratch.size + piece.size()), piece);
    }
    text->size = scratch.size - text->offsetInCopy;
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(scratch));
  } catch (const std::system_error& error) {
    throw noScratchSpace(path.string(), error.code());
  }
  live.add(text);
  return text;
}

TextStore::Scratch TextStore::takeScratch() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty())
    return {std::make_shared<platform::File>(platform::File::createScratch(folderForCopies()))};
  Scratch scratch = std::move(idle_.back());
  idle_.pop_back();
  return scratch;
}

}  // namespace tenon
