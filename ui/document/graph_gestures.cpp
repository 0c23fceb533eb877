#include "ui/document/graph_gestures.hpp"

#include <QFileInfo>
#include <algorithm>

#include "core/io/file_name.hpp"
#include "core/transforms/beam_catalogue.hpp"
#include "core/transforms/outputs.hpp"
#include "ui/document/data_files.hpp"
#include "ui/document/placement.hpp"
#include "ui/document/spec_text.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

using Settings = std::vector<std::pair<std::string, yaml::Node>>;

bool givesRows(const std::string& type) { return !type.starts_with("WriteTo"); }

std::vector<OutputPort> usableInputs(const Draft& draft, const TransformSpec& spec, const StepNames& names) {
  std::vector<OutputPort> inputs;
  if (spec.arity == Arity::None) return inputs;
  const auto ports = outputPorts(draft.document());
  for (const std::string& name : names) {
    const OutputPort port = OutputPort::named(draft.document(), name);
    const Step& step = draft.step(port.step);
    const auto first = std::ranges::find(ports, port.step, &OutputPort::step);
    if (!port.tag.empty())
      inputs.push_back(port);
    else if (first != ports.end() && givesRows(step.type))
      inputs.push_back(*first);
    else if (!step.inputs.empty() && step.inputs.front().step)
      inputs.push_back(OutputPort::of(draft.document(), step.inputs.front()));
  }
  if (spec.arity == Arity::One && inputs.size() > 1) inputs = {inputs.back()};
  return inputs;
}

/// Beam looks inputs up among types as well as names, so a step is never named after its type.
std::string nameFor(const TransformSpec& spec) {
  static const std::map<std::string_view, std::string> kNames{{"Create", "Rows"},
                                                              {"Filter", "Filtered"},
                                                              {"MapToFields", "Mapped"},
                                                              {"Combine", "Totals"},
                                                              {"Flatten", "Stacked"},
                                                              {"Join", "Joined"},
                                                              {"LogForTesting", "Log"},
                                                              {"Explode", "Exploded"},
                                                              {"Partition", "Split"},
                                                              {"WindowInto", "Windowed"},
                                                              {"AssignTimestamps", "Stamped"},
                                                              {"ValidateWithSchema", "Valid"},
                                                              {"Sql", "Query"}};
  if (const auto known = kNames.find(spec.type); known != kNames.end()) return known->second;
  return spec.category == Category::Read ? "Source" : spec.category == Category::Write ? "Output" : "Step";
}

/// A name that no file has yet, so that a first run replaces nothing.
std::string unusedOutputPath(const Draft& draft, const std::string& stepName, const std::string& extension) {
  const std::string stem = toQt(stepName).toLower().toStdString();
  auto file = draft.surroundings().folder / (stem + extension);
  for (int number = 2; QFileInfo::exists(pathToQt(file)); ++number)
    file.replace_filename(stem + "_" + std::to_string(number).append(extension));
  return draft.dataPath(file);
}

Settings startingSettings(const Draft& draft, const TransformSpec& spec, const std::string& name) {
  Settings settings;
  if (spec.type == "Join") settings.emplace_back("type", yaml::Node::ofText("left"));
  if (spec.type == "Partition")
    settings.emplace_back("outputs",
                          yaml::Node::ofList({yaml::Node::ofText("first"), yaml::Node::ofText("second")}));
  for (const ParamSpec& param : spec.params) {
    if (param.kind == ParamKind::Language) settings.emplace_back(param.key, yaml::Node::ofText("python"));
    if (param.kind == ParamKind::Columns && param.required)
      settings.emplace_back(param.key, yaml::Node::ofList({}));
    if (param.kind == ParamKind::OutputPath && !spec.extensions.empty())
      settings.emplace_back(param.key,
                            yaml::Node::ofText(unusedOutputPath(draft, name, spec.extensions.front())));
  }
  return settings;
}

std::string addSource(Draft& draft, const DataSource& source, std::optional<Position> place) {
  const std::filesystem::path file = toPath(source.firstFile);
  const std::string path = draft.dataPath(toPath(QFileInfo(source.path).absoluteFilePath()));
  const TransformSpec* spec = specForFile(file.filename().string(), Category::Read);
  if (spec == nullptr)
    refuse(
        GraphGestures::tr("Tenon cannot tell what kind of file '%1' is. Add a Read step and choose it there.")
            .arg(pathToQt(file.filename())));
  const Document& graph = draft.document();
  std::string name = freeStepName(graph, FileName(file).stem);
  draft.apply(addStep(graph, {.type = spec->type,
                              .name = name,
                              .config = yaml::Node::ofMap({{"path", yaml::Node::ofText(path)}}),
                              .position = freePlace(graph, place ? *place : placeAfter(graph, {}))}));
  return name;
}

void addWire(Draft& draft, const std::string& from, const InputPort& to) {
  if (arityOf(draft.step(to.step)) == Arity::None)
    refuse(GraphGestures::tr("%1 is a source, so it takes no input.").arg(toQt(to.step)));
  const OutputPort source = OutputPort::named(draft.document(), from);
  if (source.tag.empty() && !givesRows(draft.step(source.step).type))
    refuse(GraphGestures::tr("%1 writes a file, so it has no output.").arg(toQt(from)));
  draft.apply(connectOutput(draft.document(), draft.id(source.step), source.tag, draft.id(to.step), to.slot));
}

void cutWire(Draft& draft, const InputPort& port) {
  draft.apply(tenon::disconnect(draft.document(), draft.id(port.step), port.slot.value_or(0)));
}

std::vector<StepId> idsOf(const Draft& draft, const StepNames& names) {
  std::vector<StepId> ids;
  ids.reserve(names.size());
  for (const std::string& name : names) ids.push_back(draft.id(name));
  return ids;
}

void keepClear(Draft& draft, const StepNames& names) {
  const auto moves = movesToClear(draft.document(), idsOf(draft, names));
  if (!moves.empty()) draft.apply(moveSteps(draft.document(), moves));
}

void makeRoomOnWire(Draft& draft, const std::string& step) {
  const auto moves = movesToMakeRoom(draft.document(), draft.id(step));
  StepNames moved;
  for (const auto& [id, position] : moves) moved.push_back(draft.document().steps[id].name);
  if (!moves.empty()) draft.apply(moveSteps(draft.document(), moves));
  for (const std::string& name : moved) keepClear(draft, {name});
}

void addCopies(Draft& draft, Edits edits) {
  const SharedDocument before = draft.snapshot();
  draft.apply(std::move(edits));
  StepNames added;
  for (const Step& step : draft.document().steps)
    if (!before->find(step.name)) added.push_back(step.name);
  keepClear(draft, added);
  draft.select(std::move(added));
}

}  // namespace

bool Site::takes(const TransformSpec& spec) const {
  return (inputs.empty() || loose || spec.arity != Arity::None) &&
         (!reader || (givesRows(spec.type) && hasMainOutput({.type = spec.type})));
}

Arity arityOf(const Step& step) {
  if (const TransformSpec* spec = findSpec(step.type)) return spec->arity;
  if (step.inputForm == InputForm::Map) return Arity::Named;
  if (!step.inputs.empty()) return Arity::One;
  const TransformSpec* described = describeType(step.type);
  return described != nullptr ? described->arity : Arity::None;
}

bool hasOutput(const Step& step) { return givesRows(step.type) && hasMainOutput(step); }

std::vector<OutputPort> outputPorts(const Document& document) {
  std::vector<OutputPort> ports;
  const auto tagged = taggedOutputs(document);
  for (StepId id = 0; id < document.steps.size(); ++id) {
    const Step& step = document.steps[id];
    if (hasOutput(step)) ports.push_back({step.name});
    for (const TaggedOutput& output : tagged[id]) ports.push_back({step.name, output.tag});
  }
  return ports;
}

bool fitsOnWire(const Step& step) {
  return arityOf(step) != Arity::None && hasOutput(step) &&
         std::ranges::none_of(step.inputs, [](const Input& input) { return input.step.has_value(); });
}

bool isPipelineFile(const QString& path) {
  return path.endsWith(".yaml", Qt::CaseInsensitive) || path.endsWith(".yml", Qt::CaseInsensitive);
}

Outcome GraphGestures::add(const TransformSpec& spec, const StepNames& inputs) {
  return add(spec, Site{.inputs = inputs});
}

Outcome GraphGestures::add(const TransformSpec& spec, const Site& site) {
  return document_.edit(tr("Add %1").arg(specText(spec.title)), [&](Draft& draft) {
    const Document& graph = draft.document();
    const bool onWire = site.reader && !site.inputs.empty();
    NewStep step{.type = spec.type, .name = freeStepName(graph, nameFor(spec))};
    const auto inputs = onWire ? std::vector<OutputPort>() : usableInputs(draft, spec, site.inputs);
    for (const OutputPort& input : inputs) step.inputs.push_back(draft.id(input.step));
    if (Settings settings = startingSettings(draft, spec, step.name); !settings.empty())
      step.config = yaml::Node::ofMap(std::move(settings));
    step.position =
        site.place ? nearestFreePlace(graph, *site.place) : freePlace(graph, placeAfter(graph, step.inputs));
    draft.apply(onWire ? insertStep(graph, step, draft.id(site.reader->step), site.reader->slot.value_or(0))
                       : addStep(graph, step));
    for (std::size_t slot = 0; slot < inputs.size(); ++slot)
      if (!inputs[slot].tag.empty()) addWire(draft, inputs[slot].name(), {step.name, slot});
    if (onWire) makeRoomOnWire(draft, step.name);
    if (site.reader && !onWire) addWire(draft, step.name, *site.reader);
    draft.select({step.name});
  });
}

Outcome GraphGestures::insert(const std::string& step, const InputPort& reader, Position place) {
  return document_.edit(tr("Put %1 on a wire").arg(toQt(step)), [&](Draft& draft) {
    if (!fitsOnWire(draft.step(step)))
      refuse(tr("Only a step with a free input and an output can go on a wire, and %1 is not one.")
                 .arg(toQt(step)));
    draft.apply(insertStep(draft.document(), draft.id(step), draft.id(reader.step), reader.slot.value_or(0)));
    const std::pair<StepId, Position> move(draft.id(step), place);
    draft.apply(moveSteps(draft.document(), {&move, 1}));
    makeRoomOnWire(draft, step);
    keepClear(draft, {step});
  });
}

Outcome GraphGestures::paste(const std::string& text, Position corner) {
  return document_.edit(tr("Paste"),
                        [&](Draft& draft) { addCopies(draft, pasteSteps(draft.document(), text, corner)); });
}

Outcome GraphGestures::duplicate(const StepNames& steps) {
  if (steps.empty()) return {};
  return document_.edit(tr("Duplicate"), [&](Draft& draft) {
    addCopies(draft, duplicateSteps(draft.document(), idsOf(draft, steps)));
  });
}

Outcome GraphGestures::layOut() {
  return document_.edit(tr("Lay out"), [](Draft& draft) { draft.apply(layOutSteps(draft.document())); });
}

Outcome GraphGestures::addDataFiles(const QStringList& files, std::optional<Position> place) {
  return document_.edit(tr("Add data files"), [&](Draft& draft) {
    for (const DataSource& source : gatherShards(files)) {
      const QFileInfo info(source.firstFile);
      if (!info.isFile()) refuse(tr("There is no file '%1'.").arg(source.firstFile));
      if (document_.path().empty() && draft.document().steps.empty())
        draft.setFolder(toPath(info.absoluteDir().canonicalPath()));
      draft.select({addSource(draft, source, place)});
    }
  });
}

Outcome GraphGestures::remove(const StepNames& steps, std::vector<InputPort> wires) {
  // Last slot first, so that cutting one wire does not renumber the next.
  std::ranges::sort(wires, std::greater(), &InputPort::slot);
  return document_.edit(tr("Delete"), [&](Draft& draft) {
    for (const InputPort& port : wires)
      if (!std::ranges::contains(steps, port.step)) cutWire(draft, port);
    if (!steps.empty()) draft.apply(removeSteps(draft.document(), idsOf(draft, steps)));
  });
}

Outcome GraphGestures::rename(const std::string& step, const std::string& name) {
  return document_.edit(tr("Rename %1").arg(toQt(step)), [&](Draft& draft) {
    const StepId id = draft.id(step);
    draft.apply(renameStep(draft.document(), id, name));
    StepNames selection = draft.surroundings().selection;
    std::ranges::replace(selection, step, draft.document().steps[id].name);
    draft.select(std::move(selection));
  });
}

Outcome GraphGestures::move(const Moves& moves, const QString& mergeKey) {
  return document_.edit(
      tr("Move"),
      [&](Draft& draft) {
        std::vector<std::pair<StepId, Position>> places;
        places.reserve(moves.size());
        for (const auto& [name, position] : moves) places.emplace_back(draft.id(name), position);
        draft.apply(moveSteps(draft.document(), places));
      },
      mergeKey);
}

Outcome GraphGestures::wire(const std::string& from, const InputPort& to) {
  return document_.edit(tr("Connect %1 to %2").arg(toQt(from), toQt(to.step)), [&](Draft& draft) {
    addWire(draft, from, to);
    draft.select({to.step});
  });
}

Outcome GraphGestures::rewire(const std::string& from, const InputPort& old, const InputPort& to) {
  if (old.step == to.step && (!to.slot || to.slot == old.slot)) return {};
  return document_.edit(tr("Move a wire"), [&](Draft& draft) {
    addWire(draft, from, to);
    cutWire(draft, old);
  });
}

}  // namespace tenon::ui
