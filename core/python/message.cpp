#include "core/python/message.hpp"

#include <cstring>

#include "core/table/beam_objects.hpp"

namespace tenon::python {
namespace {

using Length = std::uint64_t;

// No UTF-8 text holds it.
constexpr char kEndOfText = '\xFF';

constexpr auto kScalarShapes = std::to_array<std::pair<std::string_view, Type>>({{"null", Type::Null},
                                                                                 {"bool", Type::Bool},
                                                                                 {"int", Type::Int},
                                                                                 {"float", Type::Double},
                                                                                 {"number", Type::Double},
                                                                                 {"str", Type::Text},
                                                                                 {"any", Type::Nested}});

template <class T>
std::string_view bytesOf(const Buffer<T>& cells) {
  return {reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(T)};
}

template <class T>
void fillCells(Buffer<T>& cells, std::string_view bytes) {
  if (bytes.size() != cells.size() * sizeof(T))
    throw std::length_error("a worker's column has the wrong size");
  if (!bytes.empty()) std::memcpy(cells.data(), bytes.data(), bytes.size());
}

}  // namespace

std::string textOf(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json jsonOf(const yaml::Node& node) {
  switch (node.kind) {
    case yaml::Kind::Null: return nullptr;
    case yaml::Kind::Bool: return node.integer != 0;
    case yaml::Kind::Int: return node.integer;
    case yaml::Kind::Double: return node.number;
    case yaml::Kind::Text: return node.text;
    default: break;
  }
  Json all = node.kind == yaml::Kind::List ? Json::array() : Json::object();
  for (const yaml::Node& item : node.items) all.push_back(jsonOf(item));
  for (const yaml::Entry& entry : node.entries) all[entry.key.text] = jsonOf(entry.value);
  return all;
}

Json shapeOf(const Field& field) {
  if (isBeamObject(field)) return field.detail.parts[0].name;
  if (field.type == Type::TextList) return Json::array({"list", "str"});
  if (field.detail.form == Detail::Form::List) return Json::array({"list", shapeOf(field.detail.parts[0])});
  if (field.detail.form == Detail::Form::Row) return shapeOf(field.detail.parts);
  return std::ranges::find(kScalarShapes, field.type, &std::pair<std::string_view, Type>::second)->first;
}

Json shapeOf(const Schema& schema) {
  Json parts = Json::object();
  for (const Field& field : schema) parts[field.name] = shapeOf(field);
  return Json::array({"row", std::move(parts)});
}

Field fieldOfShape(std::string name, const Json& shape) {
  for (const auto& [word, type] : kScalarShapes)
    if (shape == word) return {std::move(name), type};
  Field field{std::move(name), Type::Nested};
  if (shape.at(0) == "list") {
    field.detail = {.form = Detail::Form::List, .parts = {fieldOfShape("item", shape.at(1))}};
  } else {
    field.detail.form = Detail::Form::Row;
    for (const auto& part : shape.at(1).items())
      field.detail.parts.push_back(fieldOfShape(part.key(), part.value()));
  }
  return field;
}

Question::Question(const Json& head) : bytes_(sizeof(Length)) { add(textOf(head)); }

char* Question::addPart(std::size_t size) {
  const Length length = size;
  char* start = bytes_.extend(sizeof length + size);
  std::memcpy(start, &length, sizeof length);
  const Length total = bytes_.size() - sizeof total;
  std::memcpy(bytes_.data(), &total, sizeof total);
  return start + sizeof length;
}

void Question::add(std::string_view part) { std::ranges::copy(part, addPart(part.size())); }

void Question::add(const Values& column) {
  add(bytesOf(column.states));
  if (!holdsTexts(column.type)) {
    add(column.type == Type::Double ? bytesOf(column.doubles) : bytesOf(column.ints));
    return;
  }
  std::size_t size = column.size;
  for (const std::string_view text : column.texts) size += text.size();
  char* out = addPart(size);
  for (const std::string_view text : column.texts) {
    out = copyPadded(out, text);
    *out++ = kEndOfText;
  }
}

Answer::Answer(Buffer<char> bytes) : bytes_(std::make_shared<const Buffer<char>>(std::move(bytes))) {
  for (std::string_view rest = this->bytes(); rest.size() >= sizeof(Length);) {
    Length length = 0;
    std::memcpy(&length, rest.data(), sizeof length);
    parts_.push_back(rest.substr(sizeof length, length));
    rest.remove_prefix(sizeof length + parts_.back().size());
  }
  head_ = Json::parse(parts_.at(0));
}

Values Answer::column(std::size_t index, Type type, std::size_t rowCount) const {
  Values values(type, rowCount);
  if (const std::string_view states = part(2 * index); !states.empty()) {
    values.states.resize(rowCount);
    fillCells(values.states, states);
  }
  std::string_view cells = part((2 * index) + 1);
  if (holdsInts(type)) fillCells(values.ints, cells);
  if (type == Type::Double) fillCells(values.doubles, cells);
  for (std::string_view& text : values.texts) {
    text = cells.substr(0, cells.find(kEndOfText));
    cells = cells.substr(text.size() + 1);
  }
  values.owners.push_back(bytes_);
  return values;
}

}  // namespace tenon::python
