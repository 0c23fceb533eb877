// The one tree read from a pipeline's text. It keeps where each value stands, so that a problem can point at
// it and an edit can replace just those bytes.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/diagnostic.hpp"

namespace tenon::yaml {

/// Plain scalars are typed by YAML 1.1, as Beam types them: `NO` is a Bool, `010` the Int 8, `1e3` Text.
enum class Kind : std::uint8_t { Null, Bool, Int, Double, Text, List, Map };

/// How a value is written. `Any` leaves the choice to the writer.
enum class Style : std::uint8_t { Any, Plain, SingleQuoted, DoubleQuoted, Literal, Flow, Block, Alias };

struct Entry;

/// Aliases and `<<` merges are already expanded. A node made in code, to be written, has no range.
struct Node {
  Kind kind = Kind::Null;
  std::string text;          ///< Any scalar, as typed but without quotes and escapes.
  std::int64_t integer = 0;  ///< Int, and Bool as 0 or 1.
  double number = 0;         ///< Double.
  std::vector<Node> items;
  std::vector<Entry> entries;
  SourceRange range;  ///< Of an alias, the `*name`; its children stand where the anchor is.
  Style style = Style::Any;
  bool templated = false;    ///< Text that holds a Jinja tag, which is kept as written.
  std::string anchor;        ///< The name that it defines, or that it uses if it is an alias.
  std::vector<Entry> merge;  ///< A map's `<<` entry as written, if it has one.

  static Node ofText(std::string text);
  static Node ofBool(bool value);
  static Node ofInt(std::int64_t value);
  static Node ofDouble(double value);
  static Node ofList(std::vector<Node> items);
  static Node ofMap(std::vector<std::pair<std::string, Node>> entries);

  bool isScalar() const { return kind != Kind::List && kind != Kind::Map; }
  /// A map or list may carry in `text` the YAML to write for it as an item of a list: see `excerpt`.
  bool hasExcerpt() const { return !isScalar() && !text.empty(); }
  /// Null if this is no map or lacks the key.
  const Node* find(std::string_view key) const;
  Node* find(std::string_view key);
  /// Empty if the key is missing, null or no scalar.
  std::string_view textOf(std::string_view key) const;

  /// A new key goes last, or ahead of the first of `before` that the map has. What is no map becomes one.
  Node& set(std::string_view key, Node value, std::initializer_list<std::string_view> before = {});
  void erase(std::string_view key);
};

struct Entry {
  Node key;
  Node value;
  bool merged = false;  ///< It comes from `<<`, and so stands elsewhere.
};

/// Keys and list positions from the root down.
using Path = std::vector<std::variant<std::string, std::size_t>>;

/// Null if the path leads nowhere.
const Node* findPath(const Node& root, const Path& path);
Node* findPath(Node& root, const Path& path);

/// Whether two trees mean the same, however they are written. The order of keys counts, except around a `<<`.
bool sameValue(const Node& a, const Node& b);

/// Jinja tags are read as plain text, or as comments where a statement opens a line.
Result<Node> parse(std::string_view text);

/// One scalar that reads back as this text anywhere in a document, on Beam too.
std::string scalar(std::string_view text);

/// A value as a document of its own. Short maps and lists go on one line.
std::string write(const Node& node);

}  // namespace tenon::yaml
