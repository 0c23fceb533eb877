#include "core/transforms/output_type.hpp"

#include <ranges>

#include "core/base/wording.hpp"
#include "core/transforms/json_schema.hpp"
#include "core/transforms/json_values.hpp"
#include "core/transforms/validation.hpp"

namespace tenon {
namespace {

struct Declared {
  std::string word;
  SourceRange range;  // Of the word.
  bool allowsNull = false;
  std::string name = {};             // Of a row's part.
  std::vector<Declared> parts = {};  // A row's, or a list's or a map's one item.
  bool isMap = false;
};

const std::vector<std::pair<std::string, Type>>& declaredTypes() {
  static const std::vector<std::pair<std::string, Type>> kTypes{
      {"string", Type::Text},  {"integer", Type::Int},  {"number", Type::Double},
      {"boolean", Type::Bool}, {"array", Type::Nested}, {"object", Type::Nested}};
  return kTypes;
}

// It is a word, `{type: word, nullable: true}` or `{type: [word, 'null']}`.
Declared readDeclared(Binding& binding, const yaml::Node& node) {
  const yaml::Node* nullable = node.find("nullable");
  Declared declared{node.text, node.range, nullable != nullptr && nullable->integer != 0};
  for (const yaml::Node& word : typeWordsOf(node)) {
    declared.allowsNull |= word.text == "null";
    if (word.text == "null") continue;
    declared.word += (declared.word.empty() ? "" : " or ") + word.text;
    declared.range = word.range;
  }
  const auto words = std::ranges::to<std::vector>(std::views::keys(declaredTypes()));
  if (!std::ranges::contains(words, declared.word))
    binding.unknownName("bad-option", declared.word, declared.range,
                        "'output_type' cannot be " + quote(declared.word) + ".", words);

  const yaml::Node* properties = declared.word == "object" ? node.find("properties") : nullptr;
  const yaml::Node* item = node.find(declared.word == "array" ? "items" : "additionalProperties");
  if (properties != nullptr) {
    const yaml::Node* required = node.find("required");
    for (const yaml::Entry& property : properties->entries) {
      Declared& part = declared.parts.emplace_back(readDeclared(binding, property.value));
      part.name = property.key.text;
      part.allowsNull |=
          required == nullptr || !std::ranges::contains(required->items, part.name, &yaml::Node::text);
    }
  } else if (item != nullptr && item->kind != yaml::Kind::Bool) {
    declared.parts.push_back(readDeclared(binding, *item));
    declared.isMap = declared.word == "object";
  }
  return declared;
}

Field fieldOfDeclared(const Declared& declared, std::string name) {
  Field field{
      std::move(name),
      std::ranges::find(declaredTypes(), declared.word, &std::pair<std::string, Type>::first)->second};
  if (declared.parts.empty() || declared.isMap) return field;
  field.detail.form = declared.word == "array" ? Detail::Form::List : Detail::Form::Row;
  for (const Declared& part : declared.parts)
    field.detail.parts.push_back(fieldOfDeclared(part, declared.word == "array" ? "item" : part.name));
  return field;
}

// Reports where the types tell that the values cannot be as declared.
void checkDeclared(Binding& binding, const Declared& declared, const Field& field,
                   const std::string& subject) {
  const bool isCollection = declared.word == "array" || declared.word == "object";
  std::string own(jsonTypeOf(field));
  if (own.empty() && (isCollection || field.type == Type::Null)) return;
  if (own.empty()) own = "array";
  if (own != declared.word && (own != "integer" || declared.word != "number")) {
    binding
        .error("wrong-output-type", declared.range,
               subject + " is declared as " + declared.word + ", but its expression gives " + own + ".",
               "Declare it as " + own + ", or convert it with int(...), float(...) or str(...).")
        .fix = Fix{"Use " + quote(own), {{declared.range, own}}};
    return;
  }
  if (declared.parts.empty() || declared.isMap) return;
  if (own == "array")
    return checkDeclared(binding, declared.parts[0], itemOf(field), "An item of " + quote(field.name));
  for (const Declared& part : declared.parts)
    if (const auto position = binding.field(field.detail.parts, part.name, part.range, subject))
      checkDeclared(binding, part, field.detail.parts[*position], quote(part.name));
  for (const Field& part : field.detail.parts)
    if (!std::ranges::contains(declared.parts, part.name, &Declared::name))
      binding.error("wrong-output-type", declared.range,
                    subject + " has a part " + quote(part.name) + " that is not declared.",
                    "List it under 'properties'. Beam would keep or drop it by chance.");
}

bool fitsDeclared(const Declared& declared, const yaml::Node* value) {
  const auto fitsItem = [&](const yaml::Node& item) {
    return declared.parts.empty() || fitsDeclared(declared.parts[0], &item);
  };
  const auto hasPart = [&](const Declared& part) { return fitsDeclared(part, value->find(part.name)); };
  switch (value != nullptr ? value->kind : yaml::Kind::Null) {
    case yaml::Kind::Null: return declared.allowsNull;
    case yaml::Kind::Bool: return declared.word == "boolean";
    case yaml::Kind::Int: return declared.word == "integer" || declared.word == "number";
    case yaml::Kind::Double: return declared.word == "number";
    case yaml::Kind::Text:  // See nested_numbers.hpp.
      return declared.word == "string" ||
             (declared.word == "number" &&
              (value->text == "nan" || value->text == "inf" || value->text == "-inf"));
    case yaml::Kind::List: return declared.word == "array" && std::ranges::all_of(value->items, fitsItem);
    default:
      return declared.word == "object" &&
             (declared.isMap ? std::ranges::all_of(value->entries, fitsItem, &yaml::Entry::value)
                             : std::ranges::all_of(declared.parts, hasPart));
  }
}

std::vector<RowError> findViolations(const Values& values, const Declared& declared, const std::string& name,
                                     const std::string& written) {
  std::vector<RowError> errors;
  const bool looksInside = values.type == Type::Nested;
  for (std::size_t row = 0; row < (looksInside ? values.size : values.states.size()); ++row) {
    if (values.state(row) == CellState::Failed || (!looksInside && !values.isNull(row))) continue;
    const yaml::Node value = treeOfCell(values, row);
    if (fitsDeclared(declared, &value)) continue;
    const std::string exception =
        pythonException("TypeError", pythonRepr(value) + " violates schema " + written);
    if (values.isNull(row))
      errors.push_back({row, "unexpected-null",
                        quote(name) + " is null in this row, which its 'output_type' does not allow.",
                        "Declare it as {type: " + declared.word + ", nullable: true}.", exception});
    else
      errors.push_back({row, "wrong-output-type",
                        quote(name) + " is " + quote(values.texts[row]) +
                            " in this row, which its 'output_type' does not allow.",
                        "Correct the types of its parts, with 'nullable: true' on those that may be null.",
                        exception});
  }
  return errors;
}

}  // namespace

void applyOutputType(Binding& binding, const yaml::Node& written, Projection& projection, Field& field) {
  const std::size_t problemCount = binding.diagnostics().size();
  const Declared declared = readDeclared(binding, written);
  if (binding.diagnostics().size() == problemCount)
    checkDeclared(binding, declared, field, quote(field.name));
  if (binding.diagnostics().size() > problemCount) return;

  if (jsonTypeOf(field) != declared.word) field = fieldOfDeclared(declared, field.name);
  projection.type = field.type;
  const auto* computed = std::get_if<Computation>(&projection.from);
  projection.forbidsNull = !declared.allowsNull && (computed == nullptr || computed->expression.mayBeNull());
  if (!projection.forbidsNull && field.type != Type::Nested) return;
  const std::string repr = pythonRepr(written.isScalar() ? yaml::Node::ofMap({{"type", written}}) : written);
  projection.check = std::make_shared<ValueCheck>(
      [declared, name = field.name, repr](const Values& values) {
        return findViolations(values, declared, name, repr);
      },
      binding.blame(written.range));
}

}  // namespace tenon
