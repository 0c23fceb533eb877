#include "core/run/result_types.hpp"

#include "core/ops/collect.hpp"

namespace tenon {
namespace {

using python::Json;

// Few, since the function is called on them again, and may be slow.
constexpr std::size_t kRowsForGuess = 100;

class ShapeSink final : public Sink {
 public:
  explicit ShapeSink(const python::Function& function) : function_(function) {}

  std::unique_ptr<Part> newPart(std::size_t /*worker*/) override {
    return std::make_unique<ShapePart>(*this);
  }
  Json shape() const { return function_.mergeShapes(shapes_); }

 private:
  class ShapePart final : public Part {
   public:
    explicit ShapePart(ShapeSink& sink) : sink_(sink) {}
    void add(const Batch& batch) override { shapes_.push_back(sink_.function_.shapeFor(batch)); }
    void commit() override {
      for (Json& shape : shapes_)
        if (sink_.shapes_.empty() || sink_.shapes_.back() != shape) sink_.shapes_.push_back(std::move(shape));
    }

   private:
    ShapeSink& sink_;
    std::vector<Json> shapes_;
  };

  const python::Function& function_;
  std::vector<Json> shapes_;
};

void streamInput(BoundPipeline pipeline, const Target& target, const Workers& workers,
                 const MemoryLimit& memory, ResultCache& cache) {
  BoundStep& step = pipeline.steps[target.step];
  step.work = PassStep();
  step.errorHandling.reset();
  step.checks.clear();
  step.report = {.schema = step.input};
  runPlan(pipeline, {&target, 1}, RowErrors::Policy::Note,
          {.workerCount = workers.count(), .cache = &cache, .memory = memory}, workers);
}

}  // namespace

python::ResultType findResultType(const python::Function& function, const BoundPipeline& pipeline,
                                  StepId step, bool readsAll, const Workers& workers,
                                  const MemoryLimit& memory, ResultCache& cache) {
  using enum python::ResultType::Basis;
  const BoundStep& bound = pipeline.steps[step];
  const std::string key = "type " + bound.fingerprint + function.definition();
  if (const auto known = cache.find<python::ResultType>(key); known && (known->basis == Values || !readsAll))
    return *known;

  python::ResultType type;
  if (readsAll) {
    const auto sink = std::make_shared<ShapeSink>(function);
    FieldMask read(bound.input.size());
    for (const std::size_t field : function.fields()) read[field] = true;
    streamInput(pipeline, {.step = step, .sink = sink, .fields = read}, workers, memory, cache);
    type = {sink->shape(), Values};
  } else {
    const auto sink = std::make_shared<CollectSink>(bound.input, 0, kRowsForGuess);
    streamInput(pipeline, {step, sink}, workers, memory, cache);
    const Batch rows = sink->take();
    type = {function.shapeFor(rows), rows.rowCount < kRowsForGuess ? Values : Guess};
  }
  cache.add(
      {key, std::make_shared<python::ResultType>(type), key.size() + python::textOf(type.shape).size()});
  return type;
}

}  // namespace tenon
