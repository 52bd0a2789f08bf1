// Sorts a job's models into networks, by what the project file says of each.
#pragma once

#include "service/project/keys.h"

namespace nngauge {

// A model, or a pair of `gate`.
struct Member {
  std::string id;                  // The path, or the pair's name.
  std::vector<std::string> paths;  // By which a pattern may name it; the likeliest first.
};

// Members that share their settings, and are ranked together.
struct Network {
  std::string name;
  Keys keys;
  std::vector<std::string> members;
};

std::vector<std::string> operands_of(const Arguments& arguments);

// None where the operands are not models, but saved Results or captures.
std::vector<Member> members_of(const Request& request, const ProjectFile& file);

// At least one, and each with a name of its own. Their keys include the flags that are `given`.
std::vector<Network> networks_of(const std::vector<Member>& members, const ProjectFile& file,
                                 const Arguments& given, KeyReader& reader);

}  // namespace nngauge
