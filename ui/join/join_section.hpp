// The parts that the narrow form, the wide editor and the Matches tab are made of. Each has a file.
#pragma once

#include "ui/document/join_gestures.hpp"
#include "ui/inspector/form.hpp"

namespace tenon::ui {

class JoinSection : public Section {
 public:
  using Section::Section;

 protected:
  JoinGestures gestures() const { return {context().document, context().step}; }
  JoinFigures& figures() const { return context().results.joins(); }
  const Figure<JoinInsight>& insight() const { return figures().insight(context().step); }
  /// It lasts until the next edit.
  const Step& join() const { return *context().document.step(context().step); }
};

/// Where a section stands, which decides how much it shows.
enum class JoinRoom : std::uint8_t { Narrow, Wide, Dock };

Form* makeJoinCardsSection(const FormContext& context);
Form* makeJoinInputsSection(const FormContext& context);
Form* makeJoinKindSection(const FormContext& context, JoinRoom room);
Form* makeJoinEqualitiesSection(const FormContext& context);
Form* makeJoinSuggestionsSection(const FormContext& context, JoinRoom room);
Form* makeJoinStagesSection(const FormContext& context, JoinRoom room);
Form* makeJoinFieldsSection(const FormContext& context, JoinRoom room);
Form* makeJoinExpectationsSection(const FormContext& context);
Form* makeJoinChangesSection(const FormContext& context);

}  // namespace tenon::ui
