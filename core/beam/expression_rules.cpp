// Filter and MapToFields.
#include <regex>

#include "core/base/wording.hpp"
#include "core/beam/python_fields.hpp"
#include "core/beam/rules.hpp"
#include "core/expr/plain_python.hpp"

namespace tenon::beam {
namespace {

using yaml::Node;
using enum StepReview::When;

bool isGenericValue(std::string_view text, const Schema& input) {
  constexpr std::size_t kLongestLiteral = 200;
  static const std::regex kLiteral(R"(-?\d{1,9}|-?\d+\.\d*|"[^\\"]*")");
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  return findField(input, text) ||
         (text.size() < kLongestLiteral && std::regex_match(text.begin(), text.end(), kLiteral));
}

// A field, a literal, or one comparison of two such.
bool isGenericCondition(std::string_view text, const Schema& input) {
  const std::size_t begin = text.find_first_of("<>=!");
  if (begin == std::string_view::npos) return isGenericValue(text, input);
  return isGenericValue(text.substr(0, begin), input) &&
         isGenericValue(text.substr(text.find_first_not_of("<>=!", begin)), input);
}

void noteSpelling(StepReview& review, SourceRange range) {
  review.differ("beam-expression", Always,
                "Beam cannot read this expression as it is written: it takes plain Python on one line.",
                "Export writes it so.", range);
  review.fixTitle = "Write it as plain Python";
}

// A column has one type, where Python would give an integer in some rows and a decimal in others.
std::string withOneType(const Projection& projection, const Schema& input, bool mayBeNull) {
  const std::string python = pythonOf(projection, input);
  const auto* computed = std::get_if<Computation>(&projection.from);
  const Type own =
      computed != nullptr ? computed->expression.type() : input[std::get<std::size_t>(projection.from)].type;
  const bool isWidened = (computed != nullptr && computed->expression.isWidened()) ||
                         (own != projection.type && isNumber(projection.type));
  return isWidened ? converted(python, projection.type, mayBeNull) : python;
}

// A lambda stays one, unless its value has to be converted.
void respell(StepReview& review, Node& node, const std::string& python) {
  const SourceRange range = node.range;
  Node* callable = node.find("callable");
  const auto lambda = callable != nullptr ? nativeExpressionIn(node, review.bound().input) : std::nullopt;
  if (lambda && plainExpression(*lambda) == python) {
    const std::string plain = plainPython(*lambda);
    if (plain == callable->text || plain + '\n' == callable->text) return;
    *callable = Node::ofText(plain);
  } else if (!setExpression(node, python)) {
    return;
  }
  noteSpelling(review, range);
}

// Returns whether the entry is in Beam's generic dialect.
bool reviewField(StepReview& review, Node& value, const Projection& projection, const Field& field,
                 const Facts& input) {
  const SourceRange range = value.range;
  const bool isNullable = mayBeNull(projection, input);
  if (needsWorker(projection)) {
    if (value.find("output_type") != nullptr || field.type == Type::Null) return false;
  } else {
    const std::string python = withOneType(projection, review.bound().input, isNullable);
    respell(review, value, python);
    if (value.find("output_type") == nullptr && value.find("callable") == nullptr) {
      if (isGenericValue(python, review.bound().input)) return true;
      if (std::holds_alternative<std::size_t>(projection.from)) return false;
    }
  }
  const Node* declared = value.find("output_type");
  const bool lacksParts = isJson(field.type) && declared != nullptr && declared->find("items") == nullptr &&
                          declared->find("properties") == nullptr;
  if (lacksParts && !hasBeamType(field))
    value.erase("output_type");
  else if ((declared == nullptr || lacksParts) && hasBeamType(field))
    declareType(value, field, isNullable);
  else
    return false;
  review.differ(
      "beam-output-type", WithSomeData,
      "Beam guesses the type of " + quote(field.name) + " from its code, and forces the values into it.",
      "Export declares each computed field's 'output_type'.", range);
  review.fixTitle = "Declare the types";
  return false;
}

}  // namespace

bool setExpression(Node& node, const std::string& expression) {
  for (yaml::Entry& entry : node.entries)
    if (entry.key.text == "callable") entry = {Node::ofText("expression"), Node()};
  Node& scalar = *codeIn(node);
  const bool isBareNumber = node.kind == yaml::Kind::Int || node.kind == yaml::Kind::Double;
  if ((scalar.kind == yaml::Kind::Text || isBareNumber) && scalar.text == expression) return false;
  scalar = Node::ofText(expression);
  return true;
}

void requirePython(StepReview& review, bool isGeneric) {
  if (review.step().config->textOf("language") == "python") return;
  const auto isJava = [&](StepId input) {
    return !review.withoutJava && review.document.steps[input].type == "Join";
  };
  const bool followsJava = std::ranges::any_of(review.bound().inputs, isJava);
  if (isGeneric && !followsJava) return;
  review.rewrite.config.set("language", Node::ofText("python"),
                            {"append", "drop", "fields", "keep", "group_by", "combine"});
  review.differ("beam-language", Always,
                isGeneric ? "After a Join, Beam runs this step as SQL, where it means something else."
                          : "Beam takes only the simplest expressions unless the language is named.",
                "Export adds 'language: python'.");
  if (review.fixTitle.empty()) review.fixTitle = "Name the language";
}

void reviewFilter(StepReview& review) {
  const Expression& condition = std::get<FilterStep>(review.bound().work).condition.expression;
  if (!condition.isNative()) return requirePython(review, false);
  const std::string python = plainExpression(condition);
  respell(review, *review.rewrite.config.find("keep"), python);
  requirePython(review, !condition.isLambda() && isGenericCondition(python, review.bound().input));
}

void reviewMapToFields(StepReview& review) {
  const BoundStep& bound = review.bound();
  const Facts input = review.facts.ofInput(review.rewrite.step);
  std::vector<yaml::Entry>& entries = review.rewrite.config.find("fields")->entries;
  std::size_t column = bound.schema().size() - entries.size();
  bool isGeneric = true;
  for (yaml::Entry& entry : entries) {
    isGeneric &= reviewField(review, entry.value, std::get<ProjectStep>(bound.work).projections[column],
                             bound.schema()[column], input);
    ++column;
  }
  requirePython(review, isGeneric);
}

}  // namespace tenon::beam
