#pragma once

#include <QString>
#include <string_view>

#include "core/table/schema.hpp"

namespace tenon::ui {

/// A title, summary or help from a transform's spec, or a type's name, in the user's language. core/ has no
/// tr(), so resources/translations/list_spec_texts.cpp lists these texts for the translators.
QString specText(std::string_view english);

/// What a column holds: "date" or "decimal" where its detail says so, and otherwise its type's name.
QString typeText(const Field& field);

}  // namespace tenon::ui
