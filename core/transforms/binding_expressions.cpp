// The part of Binding that compiles expressions.
#include "core/base/wording.hpp"
#include "core/expr/plain_python.hpp"
#include "core/pipeline/python_values.hpp"
#include "core/transforms/binding.hpp"
#include "core/transforms/worker_functions.hpp"

namespace tenon {

std::optional<Computation> Binding::computation(const yaml::Node& node, Use use) {
  if (!checkCodeKeys(*this, node)) return std::nullopt;
  if (node.find("path") != nullptr) return bindInWorker(*this, node, use);
  const yaml::Node* callable = node.find("callable");
  const yaml::Node* scalar = node.isScalar()       ? &node
                             : callable != nullptr ? callable
                                                   : node.find("expression");
  if (scalar == nullptr || !scalar->isScalar()) {
    error("bad-option", node.range, "This is not an expression.",
          "Write it as text, in quotes if it starts with a bracket or a brace.");
    return std::nullopt;
  }
  if (!knowsInputs_) return std::nullopt;

  // YAML has already turned `true`, `null` and `010` into values, which Beam then prints as Python.
  const std::string text =
      findField(input(), scalar->text) ? fieldReference(scalar->text) : pythonStr(*scalar);
  auto compiled = callable != nullptr
                      ? Expression::compileLambda(callable->text, input(), use == Use::Condition)
                  : use == Use::Condition ? Expression::compileCondition(text, input())
                                          : Expression::compile(text, input());
  if (compiled) {
    for (const Diagnostic& warning : compiled->warnings()) add(placeInDocument(warning, *scalar));
    return Computation{*std::move(compiled), blame(scalar->range)};
  }
  if (compiled.error().code == "unsupported-expression" && scalar->kind == yaml::Kind::Text)
    return bindInWorker(*this, node, use, callable != nullptr ? "" : compiled.error().message);
  Diagnostic& problem = add(placeInDocument(std::move(compiled).error(), *scalar));
  // Python finds that out only in a row, and the step sets such rows aside. A lone name can only be a slip.
  if (problem.code != "unknown-field" || !bound_.errorHandling || isPythonName(scalar->text) ||
      step_.config->textOf("language") != "python" || text.contains('`'))
    return std::nullopt;
  problem.severity = Severity::Warning;
  problem.message += " Each row that needs it goes to the error output.";
  return bindInWorker(*this, node, use, "Tenon's expressions do not run with an unknown name.");
}

// The error counts bytes of the expression, which quoting and folding may have moved.
Diagnostic Binding::placeInDocument(Diagnostic error, const yaml::Node& scalar) const {
  const auto [begin, end] = scalar.range;
  if (error.fix && scalar.kind == yaml::Kind::Text)
    error.fix->edits = {{scalar.range, yaml::scalar(applyEdits(scalar.text, error.fix->edits))}};
  else
    error.fix.reset();
  const std::size_t found = std::string_view(document_.text).substr(begin, end - begin).find(scalar.text);
  if (found == std::string_view::npos || scalar.kind != yaml::Kind::Text)
    error.range = scalar.range;
  else
    error.range = {begin + found + error.range.begin, begin + found + error.range.end};
  return error;
}

std::optional<Projection> Binding::projection(const yaml::Node& node) {
  auto computed = computation(node);
  if (!computed) return std::nullopt;
  const Type type = computed->expression.type();
  if (const auto field = computed->expression.asField()) return Projection{*field, type};
  return Projection{*std::move(computed), type};
}

}  // namespace tenon
