// A transform is described once. The checker, the palette and the forms all read this description.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/table.hpp"

namespace tenon {

class Binding;

enum class Category : std::uint8_t { Read, Shape, Join, Write };

/// How many steps a transform reads.
enum class Arity : std::uint8_t { None, One, Many, Named };

enum class ParamKind : std::uint8_t {
  InputPath,
  OutputPath,
  Text,
  Flag,
  Choice,
  Language,      ///< Not shown: the editor writes `python` with the step.
  Expression,    ///< Text, or `{expression: text}`.
  Columns,       ///< A list of the input's field names, or one name.
  Expressions,   ///< `{name: expression}`, or `{name: {expression: text, output_type: type}}`.
  Aggregations,  ///< `{name: {value: expression, fn: choice}}`, or `{name: choice}`.
  Yaml,          ///< Anything else, edited as YAML text.
};

struct ParamSpec {
  std::string key;
  std::string title;
  std::string help;
  ParamKind kind = ParamKind::Text;
  bool required = false;
  std::vector<std::string> choices = {};  ///< For Choice, the default first; for Aggregations, the functions.
  bool onByDefault = false;               ///< For Flag.
};

struct TransformSpec {
  std::string type;  ///< Beam's name.
  std::string title;
  std::string summary;
  Category category = Category::Shape;
  Arity arity = Arity::One;
  std::vector<std::string> synonyms = {};  ///< Other words that people search for.
  std::vector<std::string> extensions =
      {};  ///< Of the files that it reads or writes, such as ".csv"; usual first.
  std::vector<ParamSpec> params = {};
  /// Reads schemas, never rows, so the editor can afford it on every keystroke.
  void (*bind)(Binding& binding) = nullptr;
  /// A file writer's sink when no option is set, for saving rows under one of its extensions.
  SinkFactory plainSink = nullptr;
};

/// In the palette's order.
std::span<const TransformSpec> transformSpecs();

/// Null for a transform that runs on Beam only.
const TransformSpec* findSpec(std::string_view type);

/// The reader (Category::Read) or writer (Category::Write) for a file's name; null if none claims it.
const TransformSpec* specForFile(std::string_view fileName, Category category);

}  // namespace tenon
