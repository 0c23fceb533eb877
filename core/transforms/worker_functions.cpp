#include "core/transforms/worker_functions.hpp"

#include "core/base/wording.hpp"
#include "core/python/host.hpp"
#include "core/transforms/python_code.hpp"

namespace tenon {
namespace {

// A step that Tenon may not run is treated as one that it cannot.
void awaitTrust(Binding& binding, const CodePiece& code, const std::string& refusal) {
  Diagnostic& warning = binding.runsOnBeamOnly(code.range, "");
  warning.code = kUntrusted;
  warning.message =
      (refusal.empty() ? "This is a Python function, so" : refusal + " Python itself does, but") +
      std::string(" it waits until you trust this pipeline's code.");
  warning.remedy =
      "Read the code, which can do all that you can. Then trust it in the editor, or pass --trust.";
}

std::string wordForKind(const python::Json& kind) {
  return kind == "any" || kind == "list" || kind == "row" ? "nested values"
         : kind == "number"                               ? "float"
                                                          : kind.get<std::string>();
}

// Returns whether a column can hold it.
bool checkResultShape(Binding& binding, const CodePiece& code, const python::Json& shape) {
  if (!shape.is_array()) return true;
  if (shape[0] == "foreign")
    binding.runsOnBeamOnly(code.range, "a function that gives " + printable(shape[1].get<std::string>()))
        .remedy =
        "Return text, a number, a boolean, a list, a dict or a beam.Row. For a date, return its isoformat(), "
        "and for a Timestamp its to_rfc3339().";
  else if (shape[0] == "mixed")
    binding.error("mixed-types", code.range,
                  "This gives " + wordForKind(shape[1]) + " for some rows and " + wordForKind(shape[2]) +
                      " for others, and a field has one type.",
                  "Convert the result, as with str(...), and give None where there is no value.");
  else
    return true;
  return false;
}

}  // namespace

bool checkCodeKeys(Binding& binding, const yaml::Node& node) {
  int count = 0;
  bool areTexts = true;
  for (const char* key : {"expression", "callable", "path"}) count += node.find(key) != nullptr ? 1 : 0;
  for (const char* key : {"callable", "path", "name"})
    areTexts &= node.find(key) == nullptr || !node.textOf(key).empty();
  if (count <= 1 && areTexts && (node.find("path") == nullptr) == (node.find("name") == nullptr)) return true;
  binding.error("bad-option", node.range,
                "This takes one of 'expression', 'callable', or 'path' with 'name'.",
                "Write it as in {path: udfs.py, name: my_function} or {callable: 'lambda row: row.id'}.");
  return false;
}

std::optional<Computation> bindInWorker(Binding& binding, const yaml::Node& node, Binding::Use use,
                                        const std::string& refusal) {
  PythonHost* host = binding.context().python;
  CodePiece code = codePieceIn(node, binding.context().base).value();
  code.step = binding.step().name;
  if (node.textOf("path").contains("://")) {
    binding.runsOnBeamOnly(code.range, "a function from a remote file");
    return std::nullopt;
  }
  try {
    if (code.kind == CodePiece::Kind::File) {
      const Result<std::string> text = readCodeFile(code.file);
      if (!text) throw Failure(blamed(text.error(), binding.blame(code.range)));
      code.text = *text;
    }
    if (host == nullptr || !host->trusts(code)) {
      awaitTrust(binding, code, refusal);
      return std::nullopt;
    }
    if (!binding.knowsInputs()) return std::nullopt;
    const PythonHost::Use used = host->use(code, node.find("output_type"), use == Binding::Use::Condition,
                                           binding.input(), binding.document().text);
    if (StepState& state = binding.bound().report.state; !used.type) {
      if (state == StepState::Ready) state = StepState::Waiting;
      return std::nullopt;
    }
    const Result<python::ResultType>& type = *used.type;
    if (!type) throw Failure(type.error());
    if (checkResultShape(binding, code, type->shape))
      return Computation{used.function->expression(*type), binding.blame(code.range)};
  } catch (const Failure& failure) {
    if (failure.diagnostic.code == kCancelled) throw;
    binding.add(failure.diagnostic);
  }
  return std::nullopt;
}

}  // namespace tenon
