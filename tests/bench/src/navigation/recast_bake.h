// Bakes one tile with Recast, by the stages and the defaults of its demo's solo mesh.
#pragma once

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

struct Settings {
    float radius, height, climb, slope, cell_size, cell_height;
};

inline void must(bool succeeded, const char* stage) {
    if (!succeeded) {
        std::fprintf(stderr, "Recast failed at: %s\n", stage);
        std::exit(1);
    }
}

inline rcCompactHeightfield* voxelize(rcContext* context, const std::vector<float>& xyz, const std::vector<int>& triangles, Settings s) {
    const int vertices = xyz.size() / 3, count = triangles.size() / 3;
    const int height = std::ceil(s.height / s.cell_height), climb = std::floor(s.climb / s.cell_height);
    float min[3], max[3];
    int width, depth;
    rcCalcBounds(xyz.data(), vertices, min, max);
    rcCalcGridSize(min, max, s.cell_size, &width, &depth);
    rcHeightfield* solid = rcAllocHeightfield();
    must(rcCreateHeightfield(context, *solid, width, depth, min, max, s.cell_size, s.cell_height), "heightfield");
    std::vector<unsigned char> areas(count);
    rcMarkWalkableTriangles(context, s.slope, xyz.data(), vertices, triangles.data(), count, areas.data());
    must(rcRasterizeTriangles(context, xyz.data(), vertices, triangles.data(), areas.data(), count, *solid, climb), "rasterize");
    rcFilterLowHangingWalkableObstacles(context, climb, *solid);
    rcFilterLedgeSpans(context, height, climb, *solid);
    rcFilterWalkableLowHeightSpans(context, height, *solid);
    rcCompactHeightfield* compact = rcAllocCompactHeightfield();
    must(rcBuildCompactHeightfield(context, height, climb, *solid, *compact), "compact");
    rcFreeHeightField(solid);
    must(rcErodeWalkableArea(context, std::ceil(s.radius / s.cell_size), *compact), "erode");
    return compact;
}

inline dtNavMesh* load(rcPolyMesh& polygons, const rcPolyMeshDetail& detail, Settings s) {
    for (int i = 0; i < polygons.npolys; i++) polygons.flags[i] = 1;
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts, params.vertCount = polygons.nverts;
    params.polys = polygons.polys, params.polyCount = polygons.npolys, params.nvp = polygons.nvp;
    params.polyAreas = polygons.areas, params.polyFlags = polygons.flags;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts, params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris, params.detailTriCount = detail.ntris;
    params.walkableRadius = s.radius, params.walkableHeight = s.height, params.walkableClimb = s.climb;
    params.cs = s.cell_size, params.ch = s.cell_height, params.buildBvTree = true;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    unsigned char* data;
    int size;
    must(dtCreateNavMeshData(&params, &data, &size), "mesh data");
    dtNavMesh* mesh = dtAllocNavMesh();
    must(dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)), "mesh");
    return mesh;
}

inline dtNavMesh* bake(const std::vector<float>& xyz, const std::vector<int>& triangles, Settings s) {
    rcContext context(false);
    rcCompactHeightfield* compact = voxelize(&context, xyz, triangles, s);
    must(rcBuildDistanceField(&context, *compact), "distances");
    must(rcBuildRegions(&context, *compact, 0, 8 * 8, 20 * 20), "regions");
    rcContourSet* contours = rcAllocContourSet();
    must(rcBuildContours(&context, *compact, 1.3f, 12 / s.cell_size, *contours), "contours");
    rcPolyMesh* polygons = rcAllocPolyMesh();
    must(rcBuildPolyMesh(&context, *contours, 6, *polygons), "polygons");
    rcPolyMeshDetail* detail = rcAllocPolyMeshDetail();
    must(rcBuildPolyMeshDetail(&context, *polygons, *compact, 6 * s.cell_size, s.cell_height, *detail), "detail");
    dtNavMesh* mesh = load(*polygons, *detail, s);
    rcFreeCompactHeightfield(compact);
    rcFreeContourSet(contours);
    rcFreePolyMesh(polygons);
    rcFreePolyMeshDetail(detail);
    return mesh;
}
