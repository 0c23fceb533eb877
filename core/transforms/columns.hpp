// The options by which any reader or writer names and types its file's columns.
#pragma once

#include "core/transforms/binding.hpp"

namespace tenon {

/// A reader's `columns`: the fields that it gives, each with a type, and under `from` any other name that it
/// has in the file; or, as in Beam, just a list of names.
ParamSpec columnsParam();
/// A writer's `header`: its fields' names in the file.
ParamSpec headerParam();
/// A typed writer's `columns`. Beam holds dates and the like as plain text, so there nothing else tells of
/// them.
ParamSpec writtenTypesParam();

/// The step's `columns` under their names in the file, so that a reader can read each as its type. Those that
/// are malformed are left out; `finishReading` reports them.
Schema declaredColumns(const Binding& binding);

/// Finishes a reader's binding, with the table's fields as `columns` chooses them.
void finishReading(Binding& binding, std::shared_ptr<const Table> table);

/// A writer's input, as `header` names it and `columns` types it.
Schema writtenFields(Binding& binding);

yaml::Node findingAsYaml(const Finding& finding);

}  // namespace tenon
