#include "formats/flatbuffer.h"

#include <gmock/gmock.h>

#include <numeric>

namespace formats {
namespace {

using testing::ElementsAre;
using File = std::vector<std::uint8_t>;
using Offset = flatbuffers::Offset<void>;

Offset table_with(flatbuffers::FlatBufferBuilder& builder, const std::vector<Offset>& fields,
                  int last) {
  const flatbuffers::uoffset_t start = builder.StartTable();
  int id = 0;
  for (const Offset field : fields) builder.AddOffset(vtable_slot(id++), field);
  builder.AddElement(vtable_slot(id), last, 0);
  return builder.EndTable(start);
}

File finished(flatbuffers::FlatBufferBuilder& builder, Offset root) {
  builder.Finish(root);
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

// The library's own builder writes it.
File sample() {
  flatbuffers::FlatBufferBuilder builder;
  const std::vector<Offset> fields{
      builder.CreateString("net").Union(), builder.CreateVector(std::vector{1, -3}).Union(),
      builder.CreateVector(std::vector<std::int64_t>{-(std::int64_t{1} << 40)}).Union(),
      builder.CreateVectorOfStrings({"x", "y"}).Union(),
      builder.CreateVector(std::vector{table_with(builder, {}, 5), table_with(builder, {}, 6)})
          .Union()};
  return finished(builder, table_with(builder, fields, 42));
}

// Touches every byte that the reader hands out, and gives their sum.
std::int64_t read_all(const File& bytes) {
  FlatFile file(bytes.data(), bytes.size());
  const FlatTable root = file.root();
  std::uint64_t sum = root.scalar<int>(5);
  const auto add = [&](const auto& all) { sum = std::accumulate(all.begin(), all.end(), sum); };
  add(root.text(0));
  add(root.numbers<int>(1));
  for (std::size_t i = 0; i < root.int64s(2).size(); ++i) sum += root.int64s(2)[i];
  for (const std::string_view text : root.texts(3)) add(text);
  for (const FlatTable& table : root.tables(4)) sum += table.scalar<int>(0);
  return static_cast<std::int64_t>(sum);
}

TEST(Flatbuffer, ReadsEachKindOfField) {
  const File bytes = sample();
  FlatFile file(bytes.data(), bytes.size());
  const FlatTable root = file.root();
  EXPECT_EQ(root.text(0), "net");
  EXPECT_THAT(root.numbers<int>(1), ElementsAre(1, -3));
  EXPECT_EQ(root.int64s(2)[0], -(std::int64_t{1} << 40));
  EXPECT_THAT(root.texts(3), ElementsAre("x", "y"));
  EXPECT_EQ(root.tables(4).at(1).scalar<int>(0), 6);
  EXPECT_EQ(root.scalar<int>(5), 42);
}

TEST(Flatbuffer, ReadsWhatIsLeftOutAsEmptyOrAsItsDefault) {
  const File bytes = sample();
  FlatFile file(bytes.data(), bytes.size());
  const FlatTable absent = file.root().table(9);
  EXPECT_FALSE(absent.exists());
  EXPECT_EQ(absent.scalar<double>(0, 1.5), 1.5);
  EXPECT_EQ(absent.table(1).text(2), "");
  EXPECT_TRUE(file.root().tables(9).empty());
}

TEST(Flatbuffer, RefusesEveryCut) {
  const File whole = sample();
  for (auto end = whole.begin(); end != whole.end(); ++end) {
    EXPECT_THROW(read_all({whole.begin(), end}), Damage) << end - whole.begin();
  }
}

// Under the address sanitizer this also shows that nothing outside the file is read.
TEST(Flatbuffer, RefusesAnOffsetOrALengthThatLeavesTheFile) {
  const File whole = sample();
  int refused = 0;
  for (std::size_t word = 0; word < whole.size(); word += 4) {
    File changed = whole;
    changed[word + 3] = 0x40;
    try {
      read_all(changed);
    } catch (const Damage&) {
      ++refused;
    }
  }
  // There are 10 offsets, 7 lengths and 3 links to a vtable.
  EXPECT_GE(refused, 20);
}

// Each level lists the next one 200 times, so 3 KB stand for 200 x 200 x 200 tables.
TEST(Flatbuffer, StopsASmallFileThatListsTheSameTablesWithoutEnd) {
  flatbuffers::FlatBufferBuilder builder;
  Offset level = table_with(builder, {}, 1);
  for (int depth = 0; depth < 3; ++depth) {
    level = table_with(builder, {builder.CreateVector(std::vector(200, level)).Union()}, 1);
  }
  const File bytes = finished(builder, level);
  FlatFile file(bytes.data(), bytes.size());
  const std::function<void(const FlatTable&)> walk = [&](const FlatTable& table) {
    if (table.scalar<int>(1) == 0) return;
    for (const FlatTable& inner : table.tables(0)) walk(inner);
  };
  EXPECT_THROW(walk(file.root()), Damage);
}

}  // namespace
}  // namespace formats
