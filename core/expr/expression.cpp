#include "core/expr/expression.hpp"

#include "core/expr/binder.hpp"
#include "core/expr/evaluator.hpp"
#include "core/expr/functions.hpp"
#include "core/expr/lexer.hpp"
#include "core/expr/parser.hpp"

namespace tenon {

struct Expression::Program {
  expr::Source source;
  expr::BoundTree tree;
  std::vector<std::vector<std::size_t>> fieldsByTerm;
  std::vector<std::size_t> requiredFields;
  bool isLambda = false;
  /// If set, `tree` has a stand-in for its result, as the one field of a batch.
  std::function<Evaluation(const Batch&)> function;
};

namespace {

void addFieldsOf(const expr::Term& term, const Schema& input, std::vector<std::size_t>& fields) {
  if (term.kind == expr::Term::Kind::Name || term.kind == expr::Term::Kind::QuotedName)
    if (const auto field = findField(input, term.name)) fields.push_back(*field);
  for (const expr::TermPtr& child : term.children) addFieldsOf(*child, input, fields);
}

void addRequiredFields(const expr::Term& term, const Schema& input, std::vector<std::size_t>& fields) {
  using enum expr::Term::Kind;
  if (term.kind == And) {
    for (const expr::TermPtr& child : term.children) addRequiredFields(*child, input, fields);
  } else if (term.kind == Comparison && term.children[1]->name == "is not" &&
             term.children[0]->children.empty()) {
    addFieldsOf(*term.children[0], input, fields);
  }
}

void addTermsOf(const expr::Term& term, const Schema& input, std::vector<std::vector<std::size_t>>& terms) {
  if (term.kind == expr::Term::Kind::Operator && (term.name == "+" || term.name == "-")) {
    for (const expr::TermPtr& child : term.children) addTermsOf(*child, input, terms);
  } else {
    addFieldsOf(term, input, terms.emplace_back());
  }
}

}  // namespace

Result<Expression> Expression::build(std::string_view text, const Schema& input, bool isCondition,
                                     bool isLambda) {
  try {
    const expr::TermPtr root = isLambda ? expr::parseLambda(text) : expr::parse(text);
    Expression expression;
    auto program = std::make_shared<Program>(expr::Source{std::string(text)},
                                             expr::bindTree(*root, input, isCondition, isLambda));
    program->isLambda = isLambda;
    addTermsOf(*root, input, program->fieldsByTerm);
    addRequiredFields(*root, input, program->requiredFields);
    expression.program_ = std::move(program);
    return expression;
  } catch (Failure& failure) {
    return std::unexpected(std::move(failure.diagnostic));
  }
}

Result<Expression> Expression::compile(std::string_view text, const Schema& input) {
  return build(text, input, false, false);
}

Result<Expression> Expression::compileCondition(std::string_view text, const Schema& input) {
  return build(text, input, true, false);
}

Result<Expression> Expression::compileLambda(std::string_view text, const Schema& input, bool isCondition) {
  return build(text, input, isCondition, true);
}

Expression Expression::ofFunction(std::string text, const Field& result, std::vector<std::size_t> fields,
                                  std::function<Evaluation(const Batch&)> evaluate) {
  auto program = std::make_shared<Program>(expr::Source{std::move(text)}, expr::bindWholeField(result));
  program->fieldsByTerm = {fields};
  program->tree.fields = std::move(fields);
  program->function = std::move(evaluate);
  Expression expression;
  expression.program_ = std::move(program);
  return expression;
}

bool Expression::isNative() const { return !program_->function; }

const Detail& Expression::detail() const { return program_->tree.value->detail; }

Type Expression::type() const { return program_->tree.value->type; }

const std::string& Expression::text() const { return program_->source.text; }

bool Expression::isWidened() const { return program_->tree.value->isWidened; }

const std::vector<std::size_t>& Expression::requiredFields() const { return program_->requiredFields; }

bool Expression::mayBeNull() const { return program_->tree.value->mayBeNull; }

const std::vector<std::size_t>& Expression::fields() const { return program_->tree.fields; }

const std::vector<std::vector<std::size_t>>& Expression::fieldsByTerm() const {
  return program_->fieldsByTerm;
}

std::optional<std::size_t> Expression::asField() const {
  const expr::Node& root = *program_->tree.value;
  return isNative() && root.kind == expr::Node::Kind::Field ? std::optional(root.field) : std::nullopt;
}

bool Expression::givesDate() const { return program_->tree.givesDate; }

bool Expression::isLambda() const { return program_->isLambda; }

const std::vector<Mention>& Expression::mentions() const { return program_->tree.mentions; }

const Diagnostics& Expression::warnings() const { return program_->tree.warnings; }

Evaluation Expression::evaluate(const Batch& batch) const {
  if (isNative()) return expr::evaluateTree(program_->source, *program_->tree.value, batch);
  Evaluation evaluation = program_->function(batch);
  if (!evaluation.firstError && !evaluation.errors.empty()) evaluation.firstError = evaluation.errors.front();
  return evaluation;
}

Evaluation Expression::evaluateCondition(const Batch& batch) const {
  if (isNative()) return expr::evaluateTree(program_->source, *program_->tree.truth, batch);
  Evaluation evaluation = evaluate(batch);
  Batch results{.rowCount = batch.rowCount};
  results.columns.emplace_back(evaluation.values);
  evaluation.values = expr::evaluateTree(program_->source, *program_->tree.truth, results).values;
  return evaluation;
}

std::vector<RowError> Expression::errorsIn(const Batch& batch, const Evaluation& evaluation) const {
  if (!evaluation.firstError) return {};
  if (isNative()) return expr::findErrors(program_->source, *program_->tree.value, batch, *evaluation.values);
  return evaluation.errors.empty() ? std::vector{*evaluation.firstError} : evaluation.errors;
}

std::string fieldReference(std::string_view name) {
  if (expr::isPlainName(name)) return std::string(name);
  std::string quoted = "`";
  for (const char c : name) quoted.append(c == '`' ? 2 : 1, c);
  return quoted + '`';
}

std::vector<FunctionHelp> expressionFunctions() {
  std::vector<FunctionHelp> help;
  for (const expr::Function& function : expr::allFunctions()) {
    if (function.form == expr::Function::Form::Operator) continue;
    help.push_back(
        {function.name, function.form != expr::Function::Form::Plain, function.usage, function.summary});
  }
  return help;
}

}  // namespace tenon
