// The one place where UTF-8 offsets and QString positions meet.
#pragma once

#include <QString>
#include <string_view>
#include <vector>

namespace tenon::ui {

/// Any bytes, as text that a Qt editor holds without altering it. Each line ending is one '\n', a leading
/// byte order mark takes no room, and one stand-in marks each invalid byte, control or Unicode line
/// separator.
class ShownText {
 public:
  explicit ShownText(std::string_view bytes = {});

  const QString& text() const { return text_; }
  /// Both clamp what is out of range.
  std::size_t byteOffset(int position) const;
  int position(std::size_t byteOffset) const;

 private:
  QString text_;
  std::vector<std::size_t> offsets_;  ///< By position, the end included.
};

}  // namespace tenon::ui
