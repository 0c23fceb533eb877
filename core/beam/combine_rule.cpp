#include "core/base/wording.hpp"
#include "core/beam/python_fields.hpp"
#include "core/beam/rules.hpp"
#include "core/transforms/extremes.hpp"

namespace tenon::beam {
namespace {

using yaml::Node;

Node total(Node value, std::string_view function) {
  return blockMap({{"value", std::move(value)}, {"fn", Node::ofText(std::string(function))}});
}

std::string_view codeOfExtreme(const Aggregate& aggregate) {
  return std::ranges::find_if(kExportedExtremes,
                              [&](const ExportedExtreme& each) {
                                return each.function == aggregate.function &&
                                       each.order == aggregate.textOrder;
                              })
      ->code;
}

class CombineRule {
 public:
  explicit CombineRule(StepReview& review)
      : review_(review),
        combine_(std::get<CombineStep>(review.bound().work)),
        input_(review.facts.ofInput(review.rewrite.step)),
        schema_(review.bound().schema()),
        results_(passedFields(schema_)) {}

  void run() {
    reviewKeys();
    for (std::size_t a = 0; a < combine_.aggregates.size(); ++a)
      reviewTotal(combine_.aggregates[a], combine_.keys.size() + a);

    if (combine_.aggregates.empty()) {
      addPart("rows", total(Node::ofText("1"), "count"));
      differ("beam-no-totals", StepReview::When::Always,
             "With no totals, Beam gives each group's rows instead of its keys.",
             "Export counts the rows, and drops the count.");
    }
    if (schema_.size() > review_.bound().schema().size()) {
      review_.rewrite.newName = review_.step().name + " totals";
      review_.rewrite.after = {"MapToFields", review_.step().name, "Makes the results from those totals.",
                               mapConfig(results_)};
    }
    requirePython(review_, review_.fixTitle.empty() && isGeneric_);
  }

 private:
  Node& totals() { return *review_.rewrite.config.find("combine"); }

  void differ(std::string code, StepReview::When when, std::string message, std::string remedy) {
    review_.differ(std::move(code), when, std::move(message), std::move(remedy));
    review_.fixTitle = "Rewrite the totals";
  }

  std::string addPart(const std::string& stem, Node entry) {
    schema_.push_back({freeFieldName(schema_, stem)});
    totals().set(schema_.back().name, std::move(entry));
    return fieldReference(schema_.back().name);
  }

  bool isZeroSafe(const std::string& key) const {
    const std::vector<StepId>& inputs = review_.bound().inputs;
    const Node* made =
        yaml::findPath(*review_.document.steps[inputs[0]].config, {"fields", key, "expression"});
    return inputs.size() == 1 && made != nullptr && made->text.ends_with(" + 0.0");
  }

  void reviewKeys() {
    Node zeros = blockMap();
    std::vector<Node> names;
    for (std::size_t k = 0; k < combine_.keys.size(); ++k) {
      const Field& key = combine_.keys[k];
      names.push_back(Node::ofText(key.name));
      if (isJson(key.type))
        review_.refuse("Beam cannot group by the nested field " + quote(key.name) + " as Tenon does.",
                       "Group by its parts instead.");
      if (key.type != Type::Double || isZeroSafe(key.name)) continue;
      const std::string field = fieldReference(key.name);
      const bool isNullable = mayBeNull(combine_.inputs[k], input_);
      const std::string guard = isNullable ? "None if " + field + " is None else " : "";
      zeros.set(key.name, typedField(guard + field + " + 0.0", key, isNullable));
      differ("beam-negative-zero", StepReview::When::WithSomeData,
             "Beam may put 0.0 and -0.0 in " + quote(key.name) + " into two groups.",
             "Export makes them one value first.");
    }
    if (review_.step().config->find("group_by")->items.size() > names.size()) {
      review_.rewrite.config.set("group_by", Node::ofList(std::move(names)));
      differ("beam-repeated-key", StepReview::When::Always,
             "Beam fails on a field that 'group_by' names twice.", "Export names it once.");
    }
    if (!zeros.entries.empty()) addZeroStep(std::move(zeros));
  }

  void addZeroStep(Node zeros) {
    Node dropped = Node::ofList({});
    for (const yaml::Entry& entry : zeros.entries) dropped.items.push_back(entry.key);
    AddedStep step{"MapToFields", review_.step().name + " keys",
                   "Makes -0.0 into 0.0, so that the two are one group.", mapConfig(std::move(zeros), true)};
    step.config.set("drop", std::move(dropped), {"fields"});
    for (std::size_t slot = 0; slot < review_.bound().inputs.size(); ++slot) step.feeds.push_back({slot});
    review_.rewrite.before.push_back(std::move(step));
  }

  // Beam guesses the type of a computed value, and forces the total into it.
  void reviewValue(Node& entry, const Projection& projection, bool isCounted) {
    if (std::holds_alternative<Projection::Absent>(projection.from) || entry.find("value") == nullptr) return;
    Node& value = *entry.find("value");
    const std::string python = pythonOf(projection, review_.bound().input);
    const auto* computed = std::get_if<Computation>(&projection.from);
    isGeneric_ &= computed == nullptr;
    if (computed != nullptr && !isCounted && value.find("output_type") == nullptr) {
      const bool isNullable = computed->expression.mayBeNull();
      value = typedField(
          computed->expression.isWidened() ? converted(python, projection.type, isNullable) : python,
          {"", projection.type}, isNullable);
    } else if (value.isScalar() && value.kind != yaml::Kind::Text) {
      value = Node::ofText(python);
    } else if (value.find("callable") != nullptr || !setExpression(value, python)) {
      return;
    }
    differ("beam-output-type", StepReview::When::WithSomeData,
           "Beam guesses the type of a computed value, and forces the total into it.",
           "Export writes each as plain Python, with its type.");
  }

  void splitMean(const std::string& name, const std::string& value) {
    totals().erase(name);
    const std::string sum = addPart(
        name + "_sum",
        total(typedField("0.0 if " + value + " is None else float(" + value + ")", {"", Type::Double}, false),
              "sum"));
    const std::string count =
        addPart(name + "_count",
                total(typedField("0 if " + value + " is None else 1", {"", Type::Int}, false), "sum"));
    results_.set(name,
                 typedField(sum + " / " + count + " if " + count + " else None", {"", Type::Double}, true));
  }

  // Returns false if Beam's function needs no help.
  bool skipNulls(const Aggregate& aggregate, const Field& result, const Projection& projection) {
    using enum AggregateFunction;
    const std::string value = asOperand(pythonOf(projection, review_.bound().input));
    Node& entry = *totals().find(result.name);
    if (aggregate.function == Sum) {
      const std::string summand = aggregate.input == Type::Bool ? "1 if " + value + " else 0"
                                  : aggregate.input == Type::Null
                                      ? "int(" + value + " or '0')"
                                      : value + (result.type == Type::Int ? " or 0" : " or 0.0");
      entry = total(typedField(summand, result, false), "sum");
    } else if (aggregate.function == All) {
      entry = total(typedField(value + " is None or bool(" + value + ")", result, false), "all");
    } else if (aggregate.function == Mean) {
      splitMean(result.name, value);
    } else {
      if (aggregate.function == Any || entry.textOf("fn") == codeOfExtreme(aggregate)) return false;
      entry = total(entry.find("value") != nullptr ? *entry.find("value") : Node::ofText(value),
                    codeOfExtreme(aggregate));
    }
    return true;
  }

  void reviewOrder(const Aggregate& aggregate, const Field& result, const Projection& projection) {
    const std::string message = "Beam compares the values of " + quote(result.name) + " as text, not as " +
                                (aggregate.textOrder == TextOrder::Times ? "times." : "numbers.");
    if (aggregate.top) {
      review_.refuse(message, "Rank a number that is made from them instead.");
      return;
    }
    if (skipNulls(aggregate, result, projection))
      differ("beam-text-order", StepReview::When::WithSomeData, message, "Export compares them by value.");
    reviewValue(*totals().find(result.name), projection, false);
  }

  void reviewTotal(const Aggregate& aggregate, std::size_t column) {
    const Field result = schema_[column];
    const Projection& projection = combine_.inputs[column];
    const bool isCounted = aggregate.function == AggregateFunction::Count;
    const std::string function = quote(kAggregateNames[std::to_underlying(aggregate.function)]);
    if (aggregate.function == AggregateFunction::Sum && aggregate.input == Type::Bool) {
      skipNulls(aggregate, result, projection);
      differ("beam-sum-of-booleans", StepReview::When::Always,
             "Beam's sum of the booleans in " + quote(result.name) + " is just true or false.",
             "Export sums ones and zeros.");
    } else if (aggregate.textOrder != TextOrder::Bytes) {
      reviewOrder(aggregate, result, projection);
    } else if (!isCounted && hasValuesToSkip(aggregate, projection, input_) &&
               skipNulls(aggregate, result, projection)) {
      differ(
          "beam-null-total", StepReview::When::WithSomeData,
          "Beam's " + function + " does not skip null or NaN, so one would spoil " + quote(result.name) + ".",
          "Export makes it skip them.");
      if (aggregate.function != AggregateFunction::Min && aggregate.function != AggregateFunction::Max)
        return;
      reviewValue(*totals().find(result.name), projection, false);
    } else {
      reviewValue(*totals().find(result.name), projection, isCounted);
    }
  }

  StepReview& review_;
  const CombineStep& combine_;
  Facts input_;
  Schema schema_;  // The step's fields, then the parts that results are made from.
  Node results_;

  bool isGeneric_ = true;
};

}  // namespace

void reviewCombine(StepReview& review) { CombineRule(review).run(); }

}  // namespace tenon::beam
