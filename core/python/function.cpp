#include "core/python/function.hpp"

#include "core/base/wording.hpp"
#include "core/io/table.hpp"

namespace tenon::python {
namespace {

// In the order of ResultType::Basis.
constexpr auto kBasisWords = std::to_array<std::string_view>({"truth", "stated", "guess", "values"});

// No `output_type` can describe such a field.
bool hasOpenPart(const Field& field) {
  return field.type == Type::Null || (field.type == Type::Nested && field.detail.parts.empty()) ||
         std::ranges::any_of(field.detail.parts, hasOpenPart);
}

std::string remedyForRow(std::string_view code) {
  if (code == "python-exception")
    return "Deal with such rows in the code, or set them aside with 'error_handling'.";
  if (code == "python-result") return "Return it as text, with str(...).";
  return "Convert the result, or declare its type under 'output_type'. For None, add 'nullable: true' there.";
}

}  // namespace

Function::Function(std::shared_ptr<WorkerPool> workers, CodePiece code, const Json& declared,
                   const Schema& input, std::string_view pipelineText, const Memory& memory)
    : workers_(std::move(workers)),
      code_(std::move(code)),
      firstLine_(locate("", pipelineText, code_.range.begin).line),
      isBlock_(pipelineText.substr(std::min(code_.range.begin, pipelineText.size())).starts_with('|')),
      definition_(textOf({{"kind", code_.kind == CodePiece::Kind::Expression ? "expression" : "script"},
                          {"text", code_.text},
                          {"name", code_.function},
                          {"declared", declared},
                          {"input", shapeOf(input)}})) {
  try {
    description_ = memory("function " + definition_, [&] { return ask({{"call", "describe"}}, {}).head(); });
  } catch (Failure& failure) {
    std::optional<Location>& place = failure.diagnostic.data;
    if (place && code_.kind == CodePiece::Kind::File)
      place->file = code_.file.string();
    else if (place)
      if (const std::size_t line = std::exchange(place, {}).value_or(Location()).line; isBlock_)
        failure.diagnostic.range = rangeOfLine(pipelineText, lineInPipeline(line));
    throw;
  }
  for (const Json& name : description_.at("fields"))
    fields_.push_back(findField(input, name.get<std::string>()).value());
}

std::size_t Function::lineInPipeline(std::size_t lineOfCode) const {
  return firstLine_ + (isBlock_ ? std::max(lineOfCode, 1UZ) : 0);
}

Answer Function::ask(Json head, const Batch& batch) const {
  head["function"] = definition_;
  head["rows"] = batch.rowCount;
  Question question(head);
  if (batch.rowCount > 0)
    for (const std::size_t field : fields_) question.add(*batch.columns[field].values());
  return blaming({.range = code_.range, .step = code_.step},
                 [&] { return workers_->ask(Service::Functions, question); });
}

Json Function::shapeFor(const Batch& batch) const {
  return batch.rowCount == 0 ? Json("null") : ask({{"call", "find_shape"}}, batch).head().at("shape");
}

Json Function::mergeShapes(const std::vector<Json>& shapes) const {
  return ask({{"call", "merge_shapes"}, {"shapes", shapes}}, {}).head().at("shape");
}

RowError Function::rowError(const Json& error) const {
  const std::size_t line = error.at("line");
  const std::string place = code_.kind == CodePiece::Kind::File && line > 0
                                ? std::to_string(line) + " of " + code_.file.filename().string()
                                : std::to_string(lineInPipeline(line)) + " of the pipeline";
  const std::string code = error.at("code");
  return {.row = error.at("row"),
          .code = code,
          .message =
              printable("The Python at line " + place + " fails for " + error.at("input").get<std::string>() +
                        " with " + error.at("cause").get<std::string>() + "."),
          .remedy = remedyForRow(code),
          .exception = error.at("exception")};
}

Evaluation Function::evaluate(const Batch& batch, const ResultType& type, Type column) const {
  if (batch.rowCount == 0) return {std::make_shared<const Values>(column, 0)};
  const Answer answer = ask(
      {{"call", "evaluate"}, {"shape", type.shape}, {"basis", kBasisWords[std::to_underlying(type.basis)]}},
      batch);
  if (answer.head().contains("surprise")) throw Surprise();
  Evaluation evaluation{std::make_shared<const Values>(answer.column(0, column, batch.rowCount))};
  for (const Json& error : answer.head().at("errors")) evaluation.errors.push_back(rowError(error));
  return evaluation;
}

Expression Function::expression(const ResultType& type) const {
  const Field result = fieldOfShape("", type.shape);
  const bool isUntyped =
      type.basis != ResultType::Basis::Stated && hasOpenPart(result) && result.type == Type::Nested;
  const bool mayGiveIntegers =
      type.shape == "number" || (type.shape == "float" && type.basis == ResultType::Basis::Stated);
  const char* form = mayGiveIntegers ? "widened" : isUntyped ? "untyped" : "portable";
  return Expression::ofFunction(description_.at(form), result, fields_,
                                [self = shared_from_this(), type, column = result.type](const Batch& batch) {
                                  return self->evaluate(batch, type, column);
                                });
}

}  // namespace tenon::python
