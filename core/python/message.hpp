// What Tenon and a worker say to each other: a JSON head, then any number of parts, each led by its length.
// resources/worker/wire.py is the other half.
//
// A column is two parts: a CellState for each row (none if all are present), and the values as an array, or
// as texts that each end in the byte FF. Python reads those with its standard library, and so starts at once.
#pragma once

#include <nlohmann/json.hpp>

#include "core/table/batch.hpp"
#include "core/table/schema.hpp"
#include "core/yaml/node.hpp"

namespace tenon::python {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 become U+FFFD.
std::string textOf(const Json& json);
Json jsonOf(const yaml::Node& node);

/// A type as resources/worker/shapes.py spells it.
Json shapeOf(const Field& field);
/// That of a row of these fields.
Json shapeOf(const Schema& schema);
Field fieldOfShape(std::string name, const Json& shape);

class Question {
 public:
  explicit Question(const Json& head);

  void add(std::string_view part);
  void add(const Values& column);
  std::string_view bytes() const { return {bytes_.data(), bytes_.size()}; }

 private:
  char* addPart(std::size_t size);

  Buffer<char> bytes_;
};

class Answer {
 public:
  /// Takes all that follows the message's own length.
  explicit Answer(Buffer<char> bytes);

  const Json& head() const { return head_; }
  std::string_view part(std::size_t index) const { return parts_.at(index + 1); }
  /// For a message that holds only columns.
  Values column(std::size_t index, Type type, std::size_t rowCount) const;
  /// As the constructor takes them.
  std::string_view bytes() const { return {bytes_->data(), bytes_->size()}; }

 private:
  std::shared_ptr<const Buffer<char>> bytes_;
  std::vector<std::string_view> parts_;
  Json head_;
};

}  // namespace tenon::python
