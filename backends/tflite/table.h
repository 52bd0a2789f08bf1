// Reads a FlatBuffers table, and verifies each part before it is touched.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <span>
#include <string_view>
#include <vector>

#include "nngauge/values.hpp"
#include "schema.h"

namespace nng::tfl {

inline void require_intact(bool intact) {
  if (!intact) throw Error("the file is truncated or damaged; copy or convert the model again");
}

// An absent table reads as one with no fields.
class Table {
 public:
  Table(flatbuffers::Verifier& verifier, const flatbuffers::Table* table)
      : verifier_(&verifier), table_(table) {
    require_intact(table == nullptr || (table->VerifyTableStart(verifier) && verifier.EndTable()));
  }

  [[nodiscard]] const void* address() const { return table_; }

  // Null where the field is absent.
  template <class T>
  [[nodiscard]] const T* address_of(Field field) const {
    if (table_ == nullptr) return nullptr;
    require_intact(table_->VerifyField<T>(*verifier_, field, sizeof(T)));
    return reinterpret_cast<const T*>(table_->GetAddressOf(field));
  }

  template <class T>
  [[nodiscard]] T scalar(Field field) const {
    const T* value = address_of<T>(field);
    return value != nullptr ? *value : T{};
  }

  template <class T>
  [[nodiscard]] std::span<const T> numbers(Field field) const {
    const auto* list = child<flatbuffers::Vector<T>>(field);
    require_intact(verifier_->VerifyVector(list));
    if (list == nullptr) return {};
    return {list->data(), list->size()};
  }

  [[nodiscard]] std::string_view text(Field field) const {
    const auto* string = child<flatbuffers::String>(field);
    require_intact(verifier_->VerifyString(string));
    if (string == nullptr) return {};
    return {string->c_str(), string->size()};
  }

  [[nodiscard]] Table table(Field field) const {
    return {*verifier_, child<flatbuffers::Table>(field)};
  }

  [[nodiscard]] std::vector<Table> tables(Field field) const {
    std::vector<Table> found;
    for (const flatbuffers::uoffset_t& offset : numbers<flatbuffers::uoffset_t>(field)) {
      const auto* from = reinterpret_cast<const std::uint8_t*>(&offset);
      require_intact(verifier_->VerifyOffset(from, 0) != 0);
      found.emplace_back(*verifier_, reinterpret_cast<const flatbuffers::Table*>(from + offset));
    }
    return found;
  }

  // What an offset field points at, or null. Only its first byte is known to be in the file.
  template <class T = std::uint8_t>
  [[nodiscard]] const T* child(Field field) const {
    if (address_of<flatbuffers::uoffset_t>(field) == nullptr) return nullptr;
    require_intact(table_->VerifyOffset(*verifier_, field));
    return table_->GetPointer<const T*>(field);
  }

 private:
  flatbuffers::Verifier* verifier_;
  const flatbuffers::Table* table_;
};

}  // namespace nng::tfl
