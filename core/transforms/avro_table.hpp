// An Avro file as a table. The workers decode all of it when it is opened, into a scratch file of columns, so
// that the table outlives them and each later read is as fast as a copy.
#pragma once

#include "core/io/table.hpp"
#include "core/python/worker_pool.hpp"

namespace tenon {

/// `declared` names the only columns to decode, and settles the type of a decimal among them.
std::shared_ptr<const Table> openAvro(const TableOpening& opening, const Schema& declared,
                                      python::WorkerPool& python);

}  // namespace tenon
