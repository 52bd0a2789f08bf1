#include "service/devices.h"

#include <algorithm>
#include <future>
#include <mutex>

#include "base/codes.h"
#include "base/text.h"
#include "remote/device.h"

namespace nngauge {
namespace {

Result run_on_device(const Request& request, const JobFunction& job, const Control& control) {
  const std::string& address = request.where.on.at(0).text;
  std::optional<remote::RemoteDevice> device;
  try {
    control.progress(0, "connecting");
    const bool emulated = request.where.on[0].kind == remote::TransportKind::arm;
    device.emplace(request.where.on[0], request.where.choices, timeout_of(request.where, emulated),
                   control.cancelled);
    Control watched = control;
    watched.cancelled = [&] { return device->loss() || control.cancelled(); };
    Result result = job(request, {&*device}, watched);
    result.on = address;
    if (device->loss()) result.failures.push_back("the device was lost midway: " + *device->loss());
    if (const auto folder = device->end_job(); folder && !request.where.choices.keep)
      result.notes.push_back({Code::files_left_on_device, {{"folder", *folder}}});
    return result;
  } catch (const remote::DeviceError& error) {
    throw ModelFailure(fmt::format("{}: {}", address, error.what()));
  } catch (const ModelFailure& error) {
    throw ModelFailure(within(address, error.message()));
  } catch (const Cancelled&) {
    if (!device || !device->loss()) throw;
    throw ModelFailure(fmt::format("{}: the device was lost midway: {}", address, *device->loss()));
  }
}

// Lets several threads use one Control. It shows the progress of the slowest.
class SharedControl {
 public:
  SharedControl(const Control& control, std::size_t count) : control_(control), done_(count) {}

  Control of(std::size_t index, const std::string& address) {
    return {control_.cancelled,
            [this, index, address](double done, const std::string& doing) {
              const std::scoped_lock lock(mutex_);
              done_[index] = done;
              if (done <= *std::min_element(done_.begin(), done_.end()))
                control_.progress(done, address + ": " + doing);
            },
            [this, address](const std::string& model, const std::string& text) {
              const std::scoped_lock lock(mutex_);
              control_.log(address + ": " + model, text);
            },
            [this](const std::string& message) {
              const std::scoped_lock lock(mutex_);
              control_.announce(message);
            }};
  }

 private:
  const Control& control_;
  std::mutex mutex_;
  std::vector<double> done_;
};

}  // namespace

Result run_on_devices(const Request& request, const JobFunction& job, const Control& control) {
  const std::vector<remote::Address>& addresses = request.where.on;
  std::vector<std::string> folders;
  for (const auto& address : addresses) add_once(folders, lower_case(clean_name(address.text)));
  if (folders.size() < addresses.size()) fail("--on names a device twice. Name each once.");
  if (addresses.size() == 1) return run_on_device(request, job, control);

  SharedControl shared(control, addresses.size());
  std::vector<std::future<Result>> running;
  running.reserve(addresses.size());
  for (const auto& address : addresses) {
    running.push_back(std::async(std::launch::async, run_on_device,
                                 for_one_device(request, address), job,
                                 shared.of(running.size(), address.text)));
  }
  Result all;
  std::vector<Result>& results = all.findings.emplace<SideBySide>().results;
  for (std::size_t i = 0; i < running.size(); ++i) {
    try {
      results.push_back(running[i].get());
    } catch (const ModelFailure& error) {
      all.failures.emplace_back(error.what());
    } catch (const UserError& error) {
      // It may be wrong for this device alone, as --cores can be.
      all.failures.push_back(fmt::format("{}: {}", addresses[i].text, error.what()));
    } catch (const Cancelled&) {
      continue;
    }
    shared.of(i, addresses[i].text).progress(1, "done");
  }
  if (!results.empty()) return all;
  control.go_on();
  throw ModelFailure(join(all.failures, "\n"));
}

}  // namespace nngauge
