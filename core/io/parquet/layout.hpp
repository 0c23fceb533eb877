// How a file's tree of nodes and Tenon's fields stand for each other.
#pragma once

#include "core/io/parquet/arrow_module.hpp"
#include "core/table/schema.hpp"

namespace tenon::pq {

struct Leaf {
  std::string column;  ///< The name of the field that it is, or is part of.
  Storage storage;
  int definition = 0;  ///< The level of a value that is there.
  int repetition = 0;  ///< How many lists it is in.
  Field field = {};    ///< How its values are held.
  /// Whether a value may turn up that `field` cannot hold, so that it has to be widened.
  bool isGuess = false;

  /// To the form that holds every value: digits, hexadecimal or nanoseconds.
  void widen();
  bool isWide() const;
  bool canWiden() const;
};

/// A field or a part of one, without the wrappers that the format puts around the items of a list.
struct Shape {
  enum class Kind : std::uint8_t { Leaf, Row, List };

  Kind kind = Kind::Leaf;
  std::string name;
  int definition = 0;  ///< Below this level it is null. A list has items from the next level on.
  int repetition = 0;  ///< For a list, the level that marks each item after the first.
  bool isRequired = false;
  std::size_t firstLeaf = 0;
  std::size_t leafEnd = 0;
  std::vector<Shape> parts = {};
};

struct Layout {
  explicit Layout(std::span<const Node> nodes);

  Schema schema() const;
  /// Ends the guessing for the leaves that these fields give a type to.
  void declare(const Schema& declared);

  /// For each leaf, the names that lead to it.
  std::vector<std::string> leafPaths() const;

  std::vector<Shape> columns;
  std::vector<Leaf> leaves;
};

/// The nodes that a file of these fields is written with.
std::vector<Node> nodesOf(const Schema& schema);

}  // namespace tenon::pq
