// A piece of a pipeline's Python, loaded by the workers and applied to one input.
#pragma once

#include "core/expr/expression.hpp"
#include "core/python/code_piece.hpp"
#include "core/python/worker_pool.hpp"

namespace tenon::python {

/// A function's type, and why it is that.
struct ResultType {
  enum class Basis : std::uint8_t {
    Truth,   ///< Only that counts, in a condition.
    Stated,  ///< By `output_type` or an annotation.
    Guess,   ///< From the first rows. A value of another type throws Surprise.
    Values,  ///< From all rows.
  };

  Json shape;
  Basis basis = Basis::Stated;
};

/// Gives what it has kept under the key, or else keeps what `find` gives.
using Memory = std::function<Json(const std::string& key, const std::function<Json()>& find)>;

/// Immutable. Failures throw Failure, with the step and range of the code.
class Function : public std::enable_shared_from_this<Function> {
 public:
  /// Loads the code, unless `memory` knows it. `declared` is its `output_type`, or null.
  Function(std::shared_ptr<WorkerPool> workers, CodePiece code, const Json& declared, const Schema& input,
           std::string_view pipelineText, const Memory& memory);

  const CodePiece& code() const { return code_; }
  /// Differs whenever the code or its input's schema does.
  const std::string& definition() const { return definition_; }
  /// Positions in the input of those that it may read.
  const std::vector<std::size_t>& fields() const { return fields_; }
  /// Null if only its values can tell.
  const Json& statedShape() const { return description_.at("shape"); }

  /// That of its results for these rows, leaving out any that fail. What it prints meanwhile is dropped.
  Json shapeFor(const Batch& batch) const;
  Json mergeShapes(const std::vector<Json>& shapes) const;
  /// The expression's text is code that gives the same values on Beam; empty if the code does as it is
  /// written.
  Expression expression(const ResultType& type) const;

 private:
  Answer ask(Json head, const Batch& batch) const;
  Evaluation evaluate(const Batch& batch, const ResultType& type, Type column) const;
  RowError rowError(const Json& error) const;
  std::size_t lineInPipeline(std::size_t lineOfCode) const;

  std::shared_ptr<WorkerPool> workers_;
  CodePiece code_;
  std::size_t firstLine_;  ///< Of the pipeline, where the code's value starts.
  bool isBlock_;           ///< Whether the code's lines follow that one, each on a line of the pipeline.
  std::string definition_;
  Json description_;
  std::vector<std::size_t> fields_;
};

}  // namespace tenon::python
