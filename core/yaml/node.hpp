// The one tree read from a pipeline's text. It keeps where each value stands, so that a problem can point at
// it and an edit can replace just those bytes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/diagnostic.hpp"

namespace tenon::yaml {

/// Plain scalars are typed by YAML 1.1, as Beam types them: `NO` is a Bool, `010` the Int 8, `1e3` Text.
enum class Kind : std::uint8_t { Null, Bool, Int, Double, Text, List, Map };

struct Entry;

/// Aliases and `<<` merges are already expanded. A node made in code, to be written, has no range.
struct Node {
  Kind kind = Kind::Null;
  std::string text;          ///< Any scalar, as typed but without quotes and escapes.
  std::int64_t integer = 0;  ///< Int, and Bool as 0 or 1.
  double number = 0;         ///< Double.
  std::vector<Node> items;
  std::vector<Entry> entries;
  SourceRange range;

  static Node ofText(std::string text);
  static Node ofBool(bool value);
  static Node ofInt(std::int64_t value);
  static Node ofDouble(double value);
  static Node ofList(std::vector<Node> items);
  static Node ofMap(std::vector<std::pair<std::string, Node>> entries);

  bool isScalar() const { return kind != Kind::List && kind != Kind::Map; }
  /// Null if this is no map or lacks the key.
  const Node* find(std::string_view key) const;
};

struct Entry {
  Node key;
  Node value;
};

/// Keys and list positions from the root down.
using Path = std::vector<std::variant<std::string, std::size_t>>;

Result<Node> parse(std::string_view text);

/// One scalar that reads back as this text anywhere in a document, on Beam too.
std::string scalar(std::string_view text);

}  // namespace tenon::yaml
