// Bytes to UTF-8, by ICU. Only encodings that Python reads alike are offered, so that Beam gets the same
// text.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

struct UConverter;

namespace tenon {

inline constexpr std::string_view kUtf8 = "utf-8";

/// Python knows each by this name.
const std::vector<std::string>& encodingNames();
/// The one of those that `name` stands for, in Python too.
std::optional<std::string> canonicalEncoding(std::string_view name);
/// The encoding whose byte-order mark starts the bytes, such as `utf-16-le`.
std::optional<std::string> markedEncoding(std::string_view start);

/// Converts a text piece by piece.
class Decoder {
 public:
  explicit Decoder(const std::string& encoding);

  /// Bytes that do not decode become one that is no UTF-8, so that the reader finds their line.
  void append(std::string& utf8, std::string_view bytes, bool areLast);

 private:
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
  std::u16string units_;
};

}  // namespace tenon
