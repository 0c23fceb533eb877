// A wire in the hand, from the press on a port to the release.
#pragma once

#include <QCoreApplication>
#include <memory>

#include "ui/canvas/graph_scene.hpp"

namespace tenon::ui {

/// Destroying it cancels the drag. The canvas does so whenever the document changes.
class WireDrag {
 public:
  /// What a release asks for.
  struct Landing {
    enum class Kind : std::uint8_t {
      Nothing,
      Wire,   ///< `source` to `target`.
      Cut,    ///< The wire that was lifted goes.
      Offer,  ///< `source` fell on a node that has its input, so the person chooses what to make of the two.
    };
    Kind kind = Kind::Nothing;
    std::string source;
    InputPort target;
    std::optional<InputPort> lifted;  ///< Where the wire was, if it is not a new one.
  };

  /// Null unless there is a port at `point`. A wired input gives up the end of its wire.
  static std::unique_ptr<WireDrag> startAt(GraphScene& scene, QPointF point);

  WireDrag(GraphScene& scene, std::string source, std::optional<InputPort> input, QPointF start);
  WireDrag(const WireDrag&) = delete;
  WireDrag& operator=(const WireDrag&) = delete;
  ~WireDrag();

  void moveTo(QPointF point);
  Landing landingAt(QPointF point) const;

 private:
  void target(const NodeItem* node);

  GraphScene& scene_;
  std::string source_;              ///< Empty when the drag runs backwards, from a free input.
  std::optional<InputPort> input_;  ///< The input that the drag began on, if any.
  QPointF start_;
  WireItem wire_;
  std::string targeted_;
};

}  // namespace tenon::ui
