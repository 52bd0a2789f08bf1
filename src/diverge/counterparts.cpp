#include "diverge/counterparts.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "accuracy/scan.h"
#include "diverge/candidates.h"
#include "diverge/likeness.h"
#include "diverge/other_size.h"
#include "tensor/convert.h"

namespace nngauge {
namespace {

constexpr double similar = 0.3;
constexpr std::size_t max_shortlist = 16;
// For each of the reference's tensors: the comparisons beyond the likely ones, and the unexplained
// tensors that it is tried with. They keep the time in proportion to the layers.
constexpr std::size_t spare_comparisons = 32;
constexpr std::size_t max_unexplained = 256;

// A tensor of the model, read as one of the reference's.
struct Offer {
  std::size_t reference = 0;
  std::size_t own = 0;
  Reading reading;
  double distance = 0;
  double error = 0;  // The L2 norm of the difference, over all values.
  double rel_l2 = 0;
};

std::pair<double, double> errors_of(const Tensor& reference, const Tensor& own) {
  if (value_count(reference) != value_count(own)) return {HUGE_VAL, HUGE_VAL};
  const Scan scanned = scan(reference, own);
  const double error = std::sqrt(scanned.sums.error_squares);
  const double relative = error == 0 ? 0 : error / std::sqrt(scanned.sums.reference_squares);
  return {error * scanned.unit, scanned.non_finite.unmatched > 0 ? HUGE_VAL : relative};
}

class Matcher {
 public:
  Matcher(const Trace& reference, const Trace& own, Counterparts known, double limit)
      : reference_(reference),
        own_(own),
        limit_(limit),
        found_(std::move(known)),
        candidates_(reference),
        spare_(spare_comparisons * reference.size()),
        offers_(reference.size()),
        claimed_(own.size()),
        agrees_(reference.size()),
        earliest_(reference.size()) {
    for (const TracedTensor& layer : reference)
      prints_.push_back(fingerprint(layer.tensor, {{value_count(layer.tensor)}, {1}}));
  }

  Counterparts match(const Control& control) && {
    for (std::size_t i = 0; i < own_.size(); ++i) {
      control.go_on();
      make_offers(i);
    }
    for (std::size_t i = 0; i < reference_.size(); ++i) {
      control.go_on();
      take_offer(i);
    }
    match_the_lost();
    return std::move(found_);
  }

 private:
  using Prints = std::map<Reading, std::vector<float>>;

  Offer best_reading(std::size_t reference, std::size_t own, Prints& prints) const {
    const Tensor& tensor = own_[own].tensor;
    Offer best{reference, own, {}, HUGE_VAL};
    for (Reading& reading : readings(tensor.info.shape, reference_[reference].tensor.info.shape)) {
      auto [print, is_new] = prints.try_emplace(reading);
      if (is_new) print->second = fingerprint(tensor, reading);
      if (const double far = distance(prints_[reference], print->second); far < best.distance) {
        best.reading = std::move(reading);
        best.distance = far;
      }
    }
    return best;
  }

  [[nodiscard]] Tensor tensor_of(const Offer& offer) const {
    return read_as(own_[offer.own].tensor, offer.reading, reference_[offer.reference].tensor.info);
  }

  // As many values are no reason to pair two tensors whose shapes do not correspond.
  [[nodiscard]] bool is_by_chance(const Offer& offer, const Prints& prints) const {
    return !has_shape_of(own_[offer.own].tensor.info,
                         reference_[offer.reference].tensor.info.shape) &&
           !is_beyond_chance(prints_[offer.reference], prints.at(offer.reading));
  }

  // The nearest first; empty unless that one is similar.
  std::vector<Offer> offers_to(const Candidates::Indexes& references, std::size_t own,
                               Prints& prints) const {
    std::vector<Offer> offers;
    offers.reserve(references.size());
    for (const std::size_t reference : references)
      offers.push_back(best_reading(reference, own, prints));
    std::stable_sort(offers.begin(), offers.end(),
                     [](const Offer& a, const Offer& b) { return a.distance < b.distance; });
    offers.erase(offers.begin(),
                 std::find_if(offers.begin(), offers.end(), [&](const Offer& offer) {
                   return offer.distance > similar || !is_by_chance(offer, prints);
                 }));
    if (!offers.empty() && offers.front().distance > similar) offers.clear();
    return offers;
  }

  // Each of the model's tensors offers itself to the reference's that it is most like, so that a
  // fused convolution goes to its activation whatever it is called. Equal tensors share it.
  void make_offers(std::size_t own) {
    const Tensor& tensor = own_[own].tensor;
    if (value_count(tensor) == 0) return;
    Prints prints;
    const auto likely = candidates_.likely(tensor, {last_, own * reference_.size() / own_.size()});
    std::vector<Offer> offers = offers_to(likely, own, prints);
    if (const auto& all = candidates_.all(tensor);
        offers.empty() && likely.size() < all.size() && all.size() <= spare_) {
      spare_ -= all.size();
      offers = offers_to(all, own, prints);
    }
    if (offers.empty()) return;
    claimed_[own] = true;

    // A fingerprint can miss the few values in which two layers differ.
    const double near = 1.5 * offers.front().distance + 1e-3;
    std::erase_if(offers, [&](const Offer& offer) { return offer.distance > near; });
    offers.resize(std::min(offers.size(), max_shortlist));
    double least = HUGE_VAL;
    for (Offer& offer : offers) {
      std::tie(offer.error, offer.rel_l2) =
          errors_of(reference_[offer.reference].tensor, tensor_of(offer));
      least = std::min(least, offer.error);
    }
    for (Offer& offer : offers) {
      if (offer.error > least * (1 + 1e-9)) continue;
      last_ = offer.reference;
      offers_[last_].push_back(std::move(offer));
    }
  }

  // The best offer; one that does not agree must also come after those that its sources agree with.
  void take_offer(std::size_t i) {
    for (const std::size_t source : reference_[i].sources) {
      earliest_[i] = std::max(earliest_[i], agrees_[source] && !reference_[source].is_output
                                                ? std::max(found_[source]->index, earliest_[source])
                                                : earliest_[source]);
    }
    if (found_[i]) {
      agrees_[i] = errors_of(reference_[i].tensor, found_[i]->tensor).second <= limit_;
      return;
    }
    const Offer* best = nullptr;
    for (const Offer& offer : offers_[i]) {
      if (offer.rel_l2 > limit_ && offer.own < earliest_[i]) continue;
      if (best == nullptr || offer.error < best->error * (1 - 1e-9)) best = &offer;
    }
    if (best == nullptr) return;
    found_[i] = {best->own, MatchedBy::value, tensor_of(*best)};
    agrees_[i] = best->rel_l2 <= limit_;
  }

  // Of the nearest tensors after one that have a counterpart.
  struct Sequel {
    bool exists = false;
    bool agrees = false;                                          // Any of them.
    std::size_t start = std::numeric_limits<std::size_t>::max();  // The first's place in `own_`.
  };

  [[nodiscard]] std::vector<Sequel> sequels() const {
    std::vector<Sequel> all(reference_.size());
    for (std::size_t i = all.size(); i-- > 0;) {
      const Sequel own = found_[i] ? Sequel{true, agrees_[i], found_[i]->index} : all[i];
      for (const std::size_t source : reference_[i].sources) {
        Sequel& sequel = all[source];
        sequel = {sequel.exists || own.exists, sequel.agrees || own.agrees,
                  std::min(sequel.start, own.start)};
      }
    }
    return all;
  }

  // A layer that is wholly wrong is like nothing. It is the one whose inputs agree and after which
  // nothing does, and its counterpart is the next tensor that nothing else explains, and that has
  // its shape or comes from its operator.
  void match_the_lost() {
    const std::vector<Sequel> after = sequels();
    std::vector<bool> fed_right(reference_.size());
    for (std::size_t i = 0; i < reference_.size(); ++i) {
      const auto& sources = reference_[i].sources;
      fed_right[i] = std::all_of(sources.begin(), sources.end(), [&](std::size_t source) {
        return found_[source] ? agrees_[source] : fed_right[source];
      });
      if (found_[i] || !fed_right[i] || !is_float(reference_[i].tensor.info.dtype)) continue;
      if (after[i].exists && !after[i].agrees) match_by_order(i, after[i].start);
    }
  }

  void match_by_order(std::size_t i, std::size_t end) {
    const TracedTensor& layer = reference_[i];
    for (std::size_t own = earliest_[i], tried = 0; own < end && tried < max_unexplained; ++own) {
      if (claimed_[own]) continue;
      ++tried;
      if (is_layer_with_other_size(own_[own], layer)) {
        found_[i] = {own, MatchedBy::order, own_[own].tensor};
      } else if (same_sizes(own_[own].tensor.info.shape, layer.tensor.info.shape)) {
        Prints prints;
        found_[i] = {own, MatchedBy::order, tensor_of(best_reading(i, own, prints))};
      } else {
        continue;
      }
      claimed_[own] = true;
      return;
    }
    // An activation that is missing, though its input is there, has left that as it was.
    if (layer.role != Role::activation || layer.sources.size() != 1) return;
    if (const auto& input = found_[layer.sources[0]];
        input && input->tensor.info.shape == layer.tensor.info.shape) {
      found_[i] = {input->index, MatchedBy::order, input->tensor};
    }
  }

  const Trace& reference_;
  const Trace& own_;
  double limit_;
  Counterparts found_;
  std::vector<std::vector<float>> prints_;
  Candidates candidates_;
  std::size_t spare_;
  std::size_t last_ = 0;                    // The reference's tensor that got the latest offer.
  std::vector<std::vector<Offer>> offers_;  // By reference.
  std::vector<bool> claimed_;               // By own: like something in the reference.
  std::vector<bool> agrees_;
  std::vector<std::size_t> earliest_;  // The first place in `own_` where it can have been computed.
};

}  // namespace

Counterparts match_by_name(const Trace& reference, const Trace& own) {
  // A multimap keeps equal keys in order, for a loop that runs an operator again.
  std::multimap<std::pair<std::string, std::string>, std::size_t> places;
  for (std::size_t i = 0; i < own.size(); ++i) {
    places.insert({{own[i].operator_name, own[i].tensor.info.name}, i});
  }
  Counterparts found(reference.size());
  for (std::size_t i = 0; i < reference.size(); ++i) {
    const TensorInfo& info = reference[i].tensor.info;
    const auto [place, end] = places.equal_range({reference[i].operator_name, info.name});
    if (place == end || own[place->second].tensor.info.shape != info.shape) continue;
    found[i] = {place->second, MatchedBy::name, own[place->second].tensor};
    places.erase(place);
  }
  return found;
}

Counterparts match_by_value(const Trace& reference, const Trace& own, Counterparts known,
                            double limit, const Control& control) {
  return Matcher(reference, own, std::move(known), limit).match(control);
}

}  // namespace nngauge
