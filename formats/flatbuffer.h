// Reads FlatBuffers files with no generated code and no copy. The library's verifier checks each
// part just before it is read, so the weights of a mapped model are never touched.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "formats/damage.h"

namespace formats {

// Where the field with this id in the schema stands in its table's vtable.
inline flatbuffers::voffset_t vtable_slot(int field) {
  return flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(field));
}

// A list of 64-bit integers. Some writers align these to four bytes only, so no span can hold them.
class Int64List {
 public:
  Int64List() = default;
  Int64List(const std::uint8_t* start, std::size_t size) : start_(start), size_(size) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  std::int64_t operator[](std::size_t index) const {
    std::int64_t value = 0;
    std::memcpy(&value, start_ + index * sizeof value, sizeof value);
    return value;
  }

 private:
  const std::uint8_t* start_ = nullptr;
  std::size_t size_ = 0;
};

// Fields are named by their ids in the schema. A field that is left out reads as empty or as its
// default, and a table that is left out as one with no fields. Any method may throw Damage.
class FlatTable {
 public:
  FlatTable(flatbuffers::Verifier& verifier, const flatbuffers::Table* table)
      : verifier_(&verifier), table_(table) {
    require(table == nullptr || (table->VerifyTableStart(verifier) && verifier.EndTable()));
  }

  [[nodiscard]] bool exists() const { return table_ != nullptr; }
  [[nodiscard]] const void* address() const { return table_; }

  // Null where the field is left out.
  template <class T>
  [[nodiscard]] const T* address_of(int field) const {
    if (table_ == nullptr) return nullptr;
    require(table_->VerifyField<T>(*verifier_, vtable_slot(field), sizeof(T)));
    return reinterpret_cast<const T*>(table_->GetAddressOf(vtable_slot(field)));
  }

  // What a field of a table, list or string points at, or null. Only its first byte is verified.
  template <class T = std::uint8_t>
  [[nodiscard]] const T* target_of(int field) const {
    if (table_ == nullptr) return nullptr;
    require(table_->VerifyOffset(*verifier_, vtable_slot(field)));
    return table_->GetPointer<const T*>(vtable_slot(field));
  }

  template <class T>
  [[nodiscard]] T scalar(int field, T fallback = 0) const {
    const T* value = address_of<T>(field);
    return value != nullptr ? *value : fallback;
  }

  template <class T>
  [[nodiscard]] std::span<const T> numbers(int field) const {
    static_assert(sizeof(T) <= 4, "wider numbers may be unaligned; see int64s");
    const auto* stored = list<T>(field);
    if (stored == nullptr) return {};
    return {stored->data(), stored->size()};
  }

  [[nodiscard]] Int64List int64s(int field) const {
    const auto* stored = list<std::int64_t>(field);
    if (stored == nullptr) return {};
    return {stored->Data(), stored->size()};
  }

  [[nodiscard]] std::string_view text(int field) const {
    return verified(target_of<flatbuffers::String>(field));
  }

  [[nodiscard]] std::vector<std::string_view> texts(int field) const {
    std::vector<std::string_view> found;
    for (const auto& offset : numbers<flatbuffers::uoffset_t>(field)) {
      found.push_back(verified(follow<flatbuffers::String>(offset)));
    }
    return found;
  }

  [[nodiscard]] FlatTable table(int field) const {
    return {*verifier_, target_of<flatbuffers::Table>(field)};
  }

  [[nodiscard]] std::vector<FlatTable> tables(int field) const {
    std::vector<FlatTable> found;
    for (const auto& offset : numbers<flatbuffers::uoffset_t>(field)) {
      found.emplace_back(*verifier_, follow<flatbuffers::Table>(offset));
    }
    return found;
  }

  // Also for the checks that only the schema's reader can make, such as of an index.
  static void require(bool intact) {
    if (!intact) throw Damage("the file is truncated or damaged");
  }

 private:
  template <class T>
  [[nodiscard]] const flatbuffers::Vector<T>* list(int field) const {
    const auto* stored = target_of<flatbuffers::Vector<T>>(field);
    require(verifier_->VerifyVector(stored));
    return stored;
  }

  template <class T>
  [[nodiscard]] const T* follow(const flatbuffers::uoffset_t& offset) const {
    const auto* from = reinterpret_cast<const std::uint8_t*>(&offset);
    require(verifier_->VerifyOffset(from, 0) != 0);
    return reinterpret_cast<const T*>(from + offset);
  }

  [[nodiscard]] std::string_view verified(const flatbuffers::String* string) const {
    require(verifier_->VerifyString(string));
    if (string == nullptr) return {};
    return {string->c_str(), string->size()};
  }

  flatbuffers::Verifier* verifier_;
  const flatbuffers::Table* table_;
};

// It must outlive its tables. The text and the lists that they give need only the file's bytes.
class FlatFile {
 public:
  // `start` is aligned to eight bytes, as mapped and allocated memory is.
  FlatFile(const void* start, std::size_t size)
      : start_(static_cast<const std::uint8_t*>(start)), verifier_(verifier_for(start_, size)) {}
  FlatFile(const FlatFile&) = delete;
  FlatFile& operator=(const FlatFile&) = delete;

  FlatTable root() {
    FlatTable::require(verifier_.VerifyOffset(0) != 0);
    return {verifier_, flatbuffers::GetRoot<flatbuffers::Table>(start_)};
  }

 private:
  static flatbuffers::Verifier verifier_for(const std::uint8_t* start, std::size_t size) {
    // No offset reaches past 2 GiB. What follows is other data, such as TFLite's large buffers.
    size = std::min<std::size_t>(size, FLATBUFFERS_MAX_BUFFER_SIZE - 1);
    // This limit stops a small file from listing the same tables without end. It grows with the
    // file, since a quantised .ms model has a table for every channel.
    flatbuffers::Verifier::Options limits;
    limits.max_tables += static_cast<flatbuffers::uoffset_t>(size / 8);
    return flatbuffers::Verifier(start, size, limits);
  }

  const std::uint8_t* start_;
  flatbuffers::Verifier verifier_;
};

}  // namespace formats
