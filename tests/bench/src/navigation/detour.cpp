// Recast and Detour on one level. Each line of input is a command, and gets a line in reply:
//   load FILE            reads an OBJ file
//   ask X Y Z X Y Z...   sets the start and the goal of each query
//   bake                 -> seconds, polygons
//   paths REPEATS        -> seconds, then each path's length from above, or -1 if it is partial
#include <chrono>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

#include "recast_bake.h"

using Clock = std::chrono::steady_clock;

static double since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

static void read_obj(const std::string& path, std::vector<float>& xyz, std::vector<int>& triangles) {
    std::ifstream file(path);
    for (std::string line, word; std::getline(file, line);) {
        std::istringstream words(line);
        if (!(words >> word)) continue;
        if (word == "v") {
            for (int axis = 0; axis < 3 && words >> word; axis++) xyz.push_back(std::stof(word));
        } else if (word == "f") {
            std::vector<int> face;
            while (words >> word) face.push_back(std::stoi(word) - 1);
            for (size_t i = 2; i < face.size(); i++) triangles.insert(triangles.end(), {face[0], face[i - 1], face[i]});
        }
    }
}

static float find_path(const dtNavMeshQuery& query, const float* from, const float* to) {
    const int MOST = 256;
    const float extents[3] = {2, 4, 2};
    static const dtQueryFilter filter;
    dtPolyRef first = 0, last = 0, corridor[MOST];
    float start[3], end[3], corners[3 * MOST], length = 0;
    int polygons = 0, count = 0;
    query.findNearestPoly(from, extents, &filter, &first, start);
    query.findNearestPoly(to, extents, &filter, &last, end);
    query.findPath(first, last, start, end, &filter, corridor, &polygons, MOST);
    if (polygons == 0) return -1;
    const bool complete = corridor[polygons - 1] == last;
    if (!complete) query.closestPointOnPoly(corridor[polygons - 1], to, end, nullptr);
    query.findStraightPath(start, end, corridor, polygons, corners, nullptr, nullptr, &count, MOST);
    for (const float* at = corners + 3; at < corners + 3 * count; at += 3) {
        length += std::sqrt(rcSqr(at[0] - at[-3]) + rcSqr(at[2] - at[-1]));
    }
    return complete ? length : -1;
}

int main() {
    std::vector<float> xyz, ends;
    std::vector<int> triangles;
    dtNavMesh* mesh = nullptr;
    dtNavMeshQuery query;
    for (std::string line, command; std::getline(std::cin, line); std::cout << std::endl) {
        std::istringstream words(line);
        words >> command;
        if (command == "load") {
            read_obj(line.substr(5), xyz, triangles);
        } else if (command == "ask") {
            for (float number; words >> number;) ends.push_back(number);
        } else if (command == "bake") {
            dtFreeNavMesh(mesh);
            const auto start = Clock::now();
            mesh = bake(xyz, triangles, {0.6f, 2, 0.9f, 45, 0.3f, 0.2f});
            std::cout << since(start) << ' ' << static_cast<const dtNavMesh*>(mesh)->getTile(0)->header->polyCount;
            query.init(mesh, 2048);
        } else if (command == "paths") {
            std::vector<float> lengths(ends.size() / 6);
            int repeats;
            words >> repeats;
            const auto start = Clock::now();
            while (repeats--) {
                for (size_t i = 0; i < lengths.size(); i++) lengths[i] = find_path(query, &ends[6 * i], &ends[6 * i + 3]);
            }
            std::cout << since(start);
            for (float length : lengths) std::cout << ' ' << length;
        }
    }
}
