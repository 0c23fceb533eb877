#include "core/plan/lowering.hpp"

#include <cmath>
#include <numeric>

#include "core/io/json/json.hpp"
#include "core/ops/attempt.hpp"
#include "core/ops/row_functions.hpp"
#include "core/plan/step_builder.hpp"
#include "core/plan/threshold.hpp"
#include "core/table/beam_objects.hpp"
#include "core/table/spelling.hpp"
#include "core/transforms/objects_as_text.hpp"
#include "core/transforms/window_info.hpp"
#include "core/transforms/windowing.hpp"

namespace tenon {
namespace {

template <class... Kinds>
bool isAnyOf(const Work& work) {
  return (std::holds_alternative<Kinds>(work) || ...);
}

bool isPlain(const BoundStep& step) {
  return !step.errorHandling && step.checks.empty() &&
         isAnyOf<PassStep, ReadStep, CreateStep, FilterStep, ProjectStep, CombineStep, JoinStep, WriteStep,
                 LogStep>(step.work);
}

// JSON has no NaN or infinity, so a nested value holds those as strings.
Column withQuotedNonFinite(const Column& column) {
  if (column.type() != Type::Double) return column;
  const SharedValues numbers = column.values();
  Values json(Type::Nested, numbers->size);
  TextArena& arena = json.addArena();
  const Buffer<std::string_view> texts = scalarTexts(column, arena.copy("null"), arena);
  for (std::size_t row = 0; row < numbers->size; ++row)
    json.texts[row] = numbers->isNull(row) || std::isfinite(numbers->doubles[row])
                          ? arena.copy(texts[row])
                          : arena.copy('"' + doubleAsString(numbers->doubles[row]) + '"');
  return Column(std::move(json));
}

// The first columns of each row as one nested value.
Computation wholeRow(const Schema& fields, const Diagnostic& blame) {
  std::vector<std::size_t> all(fields.size());
  std::ranges::iota(all, 0);
  const auto pack = [writer = makeJsonWriter(fields), count = fields.size(), blame](Batch batch) {
    batch.columns.resize(count);
    for (Column& column : batch.columns) column = withQuotedNonFinite(column);
    const auto lines = std::make_shared<Buffer<char>>();
    blaming(blame, [&] { writer->render(batch, *lines); });
    Values rows(Type::Nested, batch.rowCount);
    std::string_view rest(*lines);
    for (std::string_view& row : rows.texts) {
      row = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(row.size() + 1);
    }
    rows.owners.push_back(lines);
    return Evaluation{std::make_shared<Values>(std::move(rows))};
  };
  return {Expression::ofFunction("", {"", Type::Nested}, std::move(all), pack), blame};
}

// The times of what a group gives. `starts` has the start of its window in each input, with the end right
// after it; those of an input that has no row in the group are null.
StepBuilder::Times timesOfGroup(const Windowing& windows, const std::vector<std::size_t>& starts) {
  if (windows.isGlobal()) return StepBuilder::globalTimes(kGlobalWindowEnd - kLastInstant);
  const auto firstPresent = [&](std::size_t after, std::int64_t less) {
    std::vector<std::size_t> columns = starts;
    for (std::size_t& column : columns) column += after;
    const auto choose = [less](std::span<const SharedValues> times, std::size_t row, Values& out,
                               TextArena&) {
      out.ints[row] =
          (*std::ranges::find_if(times, [&](const SharedValues& each) { return !each->isNull(row); }))
              ->ints[row] -
          less;
      return std::nullopt;
    };
    return Projection{computeByRow(std::move(columns), Type::Int, choose, {}), Type::Int};
  };
  return {firstPresent(1, kLastInstant), firstPresent(0, 0), firstPresent(1, 0)};
}

// Lowers one of the document's steps. Each `lower` gives the rows that its work does.
class StepLowering {
 public:
  StepLowering(const BoundStep& step, StepBuilder& builder, LoweredPipeline& lowered)
      : step_(step), builder_(builder), lowered_(lowered), inputs_(step.inputs) {}

  void run() {
    builder_.startOn(step_);
    if (!step_.keepsBeamObjects)
      for (StepId& input : inputs_) input = withObjectsAsText(input);
    for (std::size_t slot = 0; slot < step_.windows.entering.size(); ++slot)
      for (const Windowing& windows : step_.windows.entering[slot])
        inputs_[slot] = builder_.putInWindows(inputs_[slot], windows);
    StepId rows = std::visit([this](const auto& work) { return lower(work); }, step_.work);
    for (const Computation& check : step_.checks) rows = filter(rows, step_.schema(), check);
    if (inputs_.empty() && !step_.windows.current.isGlobal())
      rows = builder_.putInWindows(rows, step_.windows.current);
    builder_.define(step_.owner, rows);
    if (!step_.errorHandling) return;
    const TaggedOutput& output = step_.report.outputs.back();
    const Schema schema = builder_.withTimes(output.schema.value());
    builder_.define(output.id,
                    failures_.empty() ? noRows(schema) : builder_.add(failures_, schema, schema, PassStep{}));
  }

 private:
  StepId noRows(const Schema& schema) {
    return builder_.add({}, {}, schema, CreateStep{std::make_shared<Batch>()});
  }

  StepId withObjectsAsText(StepId rows) {
    Schema fields = builder_.schemaOf(rows);
    if (!hasBeamObjects(fields)) return rows;
    fields.resize(builder_.timesIn(rows));
    std::vector<Projection> columns = builder_.leading(rows, fields.size());
    for (std::size_t c = 0; c < fields.size(); ++c)
      if (isBeamObject(fields[c])) columns[c] = objectAsText(fields, c, step_.blame);
    return builder_.project(rows, objectsAsText(fields), std::move(columns));
  }

  StepId stacked() {
    const Schema schema = builder_.withTimes(step_.input);
    return inputs_.size() == 1 ? inputs_[0] : builder_.add(inputs_, schema, schema, PassStep{});
  }

  // Sends the rows that fail to the error output. Gives the others, and points the projections that could
  // fail at their results in those.
  StepId divertFailures(StepId rows, const Schema& fields, std::span<Projection> projections,
                        bool areConditions = false) {
    if (!step_.errorHandling) return rows;
    std::vector<Projection> tried;
    Schema added;
    for (Projection& projection : projections) {
      if (!projection.canFail()) continue;
      added.push_back({"", projection.type});
      tried.push_back(
          std::exchange(projection, {builder_.widthOf(rows) + added.size() - 1, projection.type}));
    }
    FieldMask isRead(builder_.widthOf(rows));
    markReadFields(tried, isRead);
    OperatorStep attempt{makeAttempt(std::move(tried), areConditions)};
    for (std::size_t c = 0; c < isRead.size(); ++c)
      if (isRead[c]) attempt.reads.push_back(c);
    added.append_range(Schema(2));
    const StepId attempted = builder_.apply(rows, std::move(attempt), added);
    lowered_.forks.insert(attempted);
    lowered_.evaluations.insert(attempted);

    const std::size_t exception = builder_.widthOf(attempted) - 2;
    const StepId failed = builder_.where(
        attempted, exception, [](const Values& texts, std::size_t row) { return !texts.isNull(row); });
    failures_.push_back(builder_.project(failed, step_.report.outputs.back().schema.value(),
                                         {{wholeRow(fields, step_.blame), Type::Nested},
                                          {exception, Type::Text},
                                          {exception + 1, Type::Text}}));
    if (step_.errorHandling->threshold < 1) {
      const Projection window = builder_.isTimed() ? builder_.timesOf(attempted).back()
                                                   : Projection{Projection::Integer{}, Type::Int};
      lowered_.verdicts.push_back(
          {attempted, {{exception + 1, Type::Text}, window}, makeThresholdSink(*step_.errorHandling)});
    }
    return builder_.where(attempted, exception,
                          [](const Values& texts, std::size_t row) { return texts.isNull(row); });
  }

  // With `error_handling`, the step's expressions have been evaluated before these rows.
  StepId evaluating(StepId rows) {
    if (!step_.errorHandling) lowered_.evaluations.insert(rows);
    return rows;
  }

  StepId onlyFields(StepId rows, const Schema& fields) {
    return builder_.project(rows, fields, builder_.leading(rows, fields.size()));
  }

  StepId filter(StepId rows, const Schema& fields, const Computation& condition) {
    if (!step_.errorHandling) return evaluating(builder_.then(rows, FilterStep{condition}));
    Projection truth{condition, Type::Bool};
    rows = divertFailures(rows, fields, {&truth, 1}, true);
    const auto isTrue = [](const Values& flags, std::size_t row) { return flags.ints[row] != 0; };
    return onlyFields(builder_.where(rows, std::get<std::size_t>(truth.from), isTrue), fields);
  }

  // Leaves out a row whose value failed in a preview.
  std::pair<StepId, std::size_t> withInteger(const Computation& computation) {
    Projection value{computation, Type::Int};
    StepId rows = divertFailures(stacked(), step_.input, {&value, 1});
    std::vector<Projection> columns = builder_.leading(rows, step_.input.size());
    columns.push_back(value);
    Schema fields = step_.input;
    fields.push_back({"", Type::Int});
    rows = evaluating(builder_.project(rows, std::move(fields), std::move(columns)));
    const auto isKnown = [](const Values& values, std::size_t row) { return !values.isNull(row); };
    return {builder_.where(rows, step_.input.size(), isKnown), step_.input.size()};
  }

  // The kinds that only pass their rows on.
  StepId lower(const auto& /*work*/) { return stacked(); }

  StepId source(Work work) {
    const StepId rows = builder_.add({}, {}, step_.schema(), std::move(work));
    return builder_.project(rows, step_.schema(), builder_.leading(rows, step_.schema().size()),
                            StepBuilder::globalTimes(kEarliestTime));
  }
  StepId lower(const ReadStep& read) { return source(read); }
  StepId lower(const CreateStep& create) { return source(create); }

  StepId lower(const FilterStep& work) { return filter(stacked(), step_.input, work.condition); }

  StepId lower(const ProjectStep& work) {
    std::vector<Projection> projections = work.projections;
    const StepId rows = divertFailures(stacked(), step_.input, projections);
    return evaluating(builder_.project(rows, step_.schema(), std::move(projections)));
  }

  StepId lower(const ExplodeStep& work) {
    const StepId rows = filter(stacked(), step_.input, work.hasLists);
    return builder_.add(
        {rows}, builder_.schemaOf(rows), builder_.withTimes(step_.schema()),
        OperatorStep{makeExplode(work.lists, work.isCrossProduct), work.hasLists.expression.fields()});
  }

  StepId lower(const PartitionStep& work) {
    const auto [rows, column] = withInteger(work.position);
    lowered_.forks.insert(rows);
    std::int64_t position = 0;
    for (const TaggedOutput& output : step_.report.outputs) {
      const auto isSent = [own = position++](const Values& positions, std::size_t row) {
        return positions.ints[row] == own;
      };
      if (!output.holdsErrors)
        builder_.define(output.id, onlyFields(builder_.where(rows, column, isSent), step_.input));
    }
    return onlyFields(rows, step_.input);
  }

  StepId lower(const TimestampStep& work) {
    const auto [rows, column] = withInteger(work.microseconds);
    StepBuilder::Times times = builder_.timesOf(rows);
    times[0] = {column, Type::Int};
    const StepId stamped =
        builder_.project(rows, step_.input, builder_.leading(rows, column), std::move(times));
    // Beam's Python puts a row into the windows of its new timestamp.
    return step_.windows.current.isGlobal() ? stamped : builder_.putInWindows(stamped, step_.windows.current);
  }

  StepId lower(const UnpackStep& work) {
    const StepId packed = stacked();
    std::vector<Projection> parts;
    for (const Field& part : step_.schema())
      parts.push_back({builder_.widthOf(packed) + parts.size(), part.type});
    const StepId rows =
        builder_.apply(packed, {makeUnpack(work.field, step_.schema()), {work.field}}, step_.schema());
    return builder_.project(rows, step_.schema(), std::move(parts));
  }

  StepId lower(const WindowInfoStep& work) {
    const StepId rows = stacked();
    std::vector<Projection> columns = builder_.leading(rows, step_.input.size());
    for (const WindowInfoStep::Fact fact : work.facts)
      columns.push_back(windowFact(fact, step_.windows.current, builder_.timesIn(rows), step_.blame));
    return builder_.project(rows, step_.schema(), std::move(columns));
  }

  StepId lower(const AssertStep& work) {
    const StepId rows = stacked();
    lowered_.verdicts.push_back({step_.owner, builder_.leading(rows, step_.input.size()), work.makeSink()});
    return rows;
  }

  bool isInSessions() const { return step_.windows.current.kind == Windowing::Kind::Sessions; }

  StepId inSessions(const std::vector<StepId>& inputs, SessionStep work) {
    return builder_.add(inputs, builder_.schemaOf(inputs[0]), builder_.schemaOf(inputs[0]), std::move(work));
  }

  // A window's start and end are two more keys.
  StepId lower(const CombineStep& work) {
    StepId rows = stacked();
    const std::size_t keyCount = work.keys.size();
    if (isInSessions()) {
      std::vector<KeyColumn> keys;
      for (std::size_t k = 0; k < keyCount; ++k)
        keys.push_back({std::get<std::size_t>(work.inputs[k].from), work.keys[k].type});
      rows = inSessions({rows}, {{std::move(keys)}, NullKeys::FormGroups});
    }
    CombineStep combine = work;
    Schema schema = step_.schema();
    const std::size_t added = step_.windows.current.isGlobal() ? 0 : 2;
    for (std::size_t k = keyCount; k < keyCount + added; ++k) {
      const auto place = static_cast<std::ptrdiff_t>(k);
      combine.inputs.insert(combine.inputs.begin() + place, builder_.timesOf(rows)[1 + k - keyCount]);
      schema.insert(schema.begin() + place, combine.keys.emplace_back("", Type::Int));
    }
    rows = builder_.add({rows}, builder_.schemaOf(rows), std::move(schema), std::move(combine));
    std::vector<Projection> fields;
    for (std::size_t c = 0; c < step_.schema().size(); ++c)
      fields.push_back({c < keyCount ? c : c + added, step_.schema()[c].type});
    return builder_.project(rows, step_.schema(), std::move(fields),
                            timesOfGroup(step_.windows.current, {keyCount}));
  }

  void mergeSessions(const JoinStep& work) {
    const std::vector<KeyColumn>& first = work.stages[0].joinedKeys;
    std::vector<KeyColumn> second = work.stages[0].addedKeys;
    for (KeyColumn& key : second) key.column -= work.firstColumn[1];
    inputs_ = {inSessions({inputs_[0], inputs_[1]}, {{first, second}, NullKeys::MatchNothing}),
               inSessions({inputs_[1], inputs_[0]}, {{second, first}, NullKeys::MatchNothing})};
  }

  StepId lower(const JoinStep& work) {
    if (isInSessions()) mergeSessions(work);
    JoinStep join{.firstColumn = {0}, .stages = work.stages};
    std::vector<std::size_t> starts;
    for (const StepId input : inputs_) {
      join.wide.append_range(builder_.schemaOf(input));
      join.firstColumn.push_back(join.wide.size());
    }
    const auto moved = [&](std::size_t column) {
      return column - work.firstColumn[work.inputOf(column)] + join.firstColumn[work.inputOf(column)];
    };
    const bool isWindowed = !step_.windows.current.isGlobal();
    for (JoinStep::Stage& stage : join.stages) {
      for (std::vector<KeyColumn>* keys : {&stage.joinedKeys, &stage.addedKeys}) {
        // Rows that lack this input lack the key too, so its window stands for theirs.
        const std::size_t end = join.firstColumn[work.inputOf(keys->front().column) + 1];
        for (KeyColumn& key : *keys) key.column = moved(key.column);
        if (isWindowed)
          keys->append_range(std::array{KeyColumn{end - 2, Type::Int}, KeyColumn{end - 1, Type::Int}});
      }
    }
    for (const std::size_t column : work.outputs) join.outputs.push_back(moved(column));
    Schema schema = step_.schema();
    for (std::size_t input = 0; isWindowed && input < inputs_.size(); ++input) {
      starts.push_back(schema.size());
      join.outputs.append_range(std::array{join.firstColumn[input + 1] - 2, join.firstColumn[input + 1] - 1});
      schema.append_range(Schema(2, {"", Type::Int}));
    }
    const StepId rows = builder_.add(inputs_, {}, std::move(schema), std::move(join));
    return builder_.project(rows, step_.schema(), builder_.leading(rows, step_.schema().size()),
                            timesOfGroup(step_.windows.current, starts));
  }

  const BoundStep& step_;
  StepBuilder& builder_;
  LoweredPipeline& lowered_;
  std::vector<StepId> inputs_;
  std::vector<StepId> failures_;
};

}  // namespace

std::optional<LoweredPipeline> lowerPipeline(const BoundPipeline& pipeline, const std::vector<bool>& runs) {
  const bool isTimed = usesTime(pipeline);
  const auto isLeft = [&](StepId id) { return !runs[id] || (!isTimed && isPlain(pipeline.steps[id])); };
  if (std::ranges::all_of(pipeline.order, isLeft)) return std::nullopt;

  LoweredPipeline lowered{{pipeline.steps}};
  StepBuilder builder(lowered.pipeline, isTimed);
  for (const StepId id : pipeline.order) {
    if (!runs[id] || pipeline.steps[id].owner != id) continue;
    if (isLeft(id))
      lowered.pipeline.order.push_back(id);
    else
      StepLowering(pipeline.steps[id], builder, lowered).run();
  }
  return lowered;
}

}  // namespace tenon
