#include <gmock/gmock.h>

#include "remote/device_sequence.h"
#include "remote/tensor_stream.h"
#include "remote/transport.h"
#include "support/errors.h"

namespace nngauge::remote {
namespace {

namespace fs = std::filesystem;
using test::refuses;
using testing::ElementsAre;

// 1,000 bytes.
std::vector<Tensor> filled_with(std::size_t number) {
  return {{{"x", DType::float32, {250}}, Bytes::own(std::vector(250, static_cast<float>(number)))}};
}

float first_value(const std::vector<Tensor>& tensors) { return tensors.at(0).values<float>()[0]; }

// A device that gives its inputs back, and fails on the value `bad`.
struct Echo {
  std::vector<std::size_t> batches;
  float bad = -1;

  BatchOutcome operator()(const fs::path& inputs, const Contents& contents,
                          const fs::path& outputs) {
    batches.push_back(contents.size());
    TensorWriter writer(outputs);
    for (TensorReader reader(inputs, contents); !reader.done();) {
      const std::vector<Tensor> set = reader.read();
      if (first_value(set) == bad) return {writer.contents(), Failure{"the runtime gave up"}};
      writer.write(set);
    }
    return {writer.contents()};
  }
};

TEST(Adb, ListsOnlyDevicesAndKeepsTheirSerialsWhole) {
  const auto devices = adb_devices(
      "adb server version (40) doesn't match this client (41); killing...\r\n"
      "List of devices attached\r\n"
      "* daemon not running; starting now at tcp:5037\n"
      "ADB server didn't ACK\n"
      "error: cannot connect to daemon: unknown host\n"
      "adb-X (2)._adb-tls-connect._tcp device product:p model:Pixel_9 device:d transport_id:1\r\n"
      "10.0.0.7:5555          offline\n"
      "1A2B                   no permissions (user in plugdev group); see [help] usb:1-1\n"
      "3C4D                   unauthorized 1-2 transport_id:4\n\n");
  std::vector<std::string> rows;
  rows.reserve(devices.size());
  for (const Attached& one : devices)
    rows.push_back(one.address + "|" + one.state + "|" + one.name);
  EXPECT_THAT(rows, ElementsAre("adb:adb-X (2)._adb-tls-connect._tcp|ready|Pixel_9",
                                "adb:10.0.0.7:5555|offline|", "adb:1A2B|no permissions|",
                                "adb:3C4D|unauthorized|"));
}

TEST(Sequence, Takes200SamplesToTheDeviceInOneBatch) {
  Echo echo;
  const auto sequence = batched_sequence({{}, 200, filled_with}, std::ref(echo));
  for (int i = 0; i < 200; ++i) ASSERT_EQ(first_value(sequence->next()), i);
  EXPECT_THAT(echo.batches, ElementsAre(200));
}

TEST(Sequence, StartsAnotherBatchPastItsLimit) {
  Echo echo;
  const auto sequence = batched_sequence({{}, 7, filled_with}, std::ref(echo), 3000);
  for (int i = 0; i < 7; ++i) ASSERT_EQ(first_value(sequence->next()), i);
  EXPECT_THAT(echo.batches, ElementsAre(3, 3, 1));
}

TEST(Sequence, GivesAnErrorWithTheSampleThatItBelongsTo) {
  const auto unreadable_from_4 = [](std::size_t i) {
    if (i == 4) fail("it cannot be read");
    return filled_with(i);
  };
  for (const auto& [bad, cause] : {std::pair(2, "gave up"), std::pair(9, "cannot be read")}) {
    const auto sequence =
        batched_sequence({{}, 9, unreadable_from_4}, Echo{.bad = static_cast<float>(bad)});
    for (int i = 0; i < std::min(bad, 4); ++i) EXPECT_EQ(first_value(sequence->next()), i);
    EXPECT_THAT([&] { sequence->next(); }, refuses(cause));
  }
}

TEST(TensorStream, RefusesAFileThatIsCutShort) {
  const os::TempDir folder;
  const fs::path file = folder.path() / "tensors";
  TensorWriter writer(file);
  for (const std::size_t number : {1, 2}) writer.write(filled_with(number));
  fs::resize_file(file, 1999);
  TensorReader reader(file, writer.contents());
  EXPECT_EQ(first_value(reader.read()), 1);
  EXPECT_THAT([&] { reader.read(); }, refuses("cut short"));
}

TEST(Address, TakesEachKindAndNothingThatAToolWouldReadAsAFlag) {
  EXPECT_EQ(parse_address("HDC").kind, TransportKind::hdc);
  EXPECT_EQ(parse_address("adb:10.0.0.2:5555").id, "10.0.0.2:5555");
  for (const char* const text : {"usb:1", "ssh", "ssh:-oProxyCommand=x"})
    EXPECT_THAT([&] { parse_address(text); }, refuses("--on"));
}

TEST(Transport, MakesTheToolsOwnCommandLines) {
  const auto shell = [](const char* address, const char* bundle) {
    return make_transport(parse_address(address), "/scratch")->shell("ls x", bundle);
  };
  EXPECT_THAT(shell("hdc:A1", "app"), ElementsAre("hdc", "-t", "A1", "shell", "-b", "app", "ls x"));
  EXPECT_THAT(shell("adb", ""), ElementsAre("adb", "shell", "ls x"));
  const Words ssh = shell("ssh:pi@board:2222", "");
  EXPECT_THAT(Words(ssh.end() - 3, ssh.end()),
              ElementsAre("--", "ssh://pi@board:2222", "sh -c 'ls x'"));
}

TEST(Attached, ListsDevicesAndLeavesOutHeadingsAndSerialPorts) {
  const auto hdc = hdc_devices("FMR1\tUSB\tConnected\tMate\nCOM3\tUART\tReady\tunknown\n");
  ASSERT_EQ(hdc.size(), 1);
  EXPECT_EQ(hdc[0].address + " " + hdc[0].state, "hdc:FMR1 ready");
  const auto adb = adb_devices("List of devices attached\nR5 unauthorized usb:1 model:Pixel_8\n");
  ASSERT_EQ(adb.size(), 1);
  EXPECT_EQ(adb[0].state + " " + adb[0].name, "unauthorized Pixel_8");
}

}  // namespace
}  // namespace nngauge::remote
