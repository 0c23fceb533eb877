// Checks single JSON values, and makes nested ones compact while it gathers their shape.
#pragma once

#include <simdjson.h>

#include "core/io/text/byte_scan.hpp"
#include "core/io/text/shape.hpp"
#include "core/table/text_arena.hpp"

namespace tenon {

/// A value that simdjson passed over but JSON does not allow, or one past Tenon's limits.
struct BadJsonValue : std::exception {
  BadJsonValue(const char* at, std::string cause) : at(at), cause(std::move(cause)) {}
  const char* at;
  std::string cause;
};

/// This thread's, with room for such a text at any depth that Tenon allows.
simdjson::ondemand::parser& parserFor(std::size_t textSize);

/// All of a scalar, or the bracket that opens any other value.
inline std::string_view tokenOf(simdjson::ondemand::value value) {
  std::string_view token = value.raw_json_token();
  while (!token.empty() && static_cast<unsigned char>(token.back()) <= ' ') token.remove_suffix(1);
  return token;
}

inline bool opensNested(std::string_view token) { return token.starts_with('{') || token.starts_with('['); }

inline bool hasEscapes(std::string_view padded) {
  return scan::anyByte(padded, [](scan::Vector bytes) { return scan::equal(bytes, '\\'); });
}

/// For a token that is neither a string nor nested. Throws BadJsonValue.
CellKind kindOfBareToken(std::string_view token, simdjson::ondemand::value value);

/// Reads the nested values of one column. Numbers keep their spelling, whatever their size.
class NestedJson {
 public:
  /// If the shape `isDeclared`, keys that it lacks are left out.
  explicit NestedJson(Shape shape = {}, bool isDeclared = false)
      : shape_(std::move(shape)), isDeclared_(isDeclared), partCount_(shape_.partCount()) {}

  /// The compact text, which lasts until the next call. Throws simdjson_error or BadJsonValue.
  std::string_view read(simdjson::ondemand::value value);

  const Shape& shape() const { return shape_; }

 private:
  /// `shape` is null where none is gathered.
  void readAny(simdjson::ondemand::value value, Shape* shape, std::size_t depth);
  void readRow(simdjson::ondemand::object row, Shape* shape, std::size_t depth);
  void readList(simdjson::ondemand::array list, Shape* shape, std::size_t depth);
  void add(std::string_view padded) { copyPadded(text_.extend(padded.size()), padded); }
  void addString(std::string_view unescaped);
  Shape* partOf(Shape* shape, std::string_view key, std::size_t hint);

  Shape shape_;
  bool isDeclared_;
  bool isShapeless_ = false;
  std::size_t partCount_;
  Buffer<char> text_;
};

}  // namespace tenon
