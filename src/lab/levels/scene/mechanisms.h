/* A scene's switches, lifts, hazards and the like. They become its draft's devices. */
#pragma once

#include "lab/levels/logic/stated.h"
#include "lab/levels/scene/model.h"

/* Sets each node's `mechanism` and `owner`, once its role is known. */
void us_mechanisms_find(us_model *model);

/* The kind of mechanism that it is; -1 if it is none, or only a part. */
int us_node_mechanism(const us_model *model, const us_node *node);

/* What a node's name and properties state. If those are amiss it warns, and goes by the name. */
bool us_node_fixture(us_model *model, const us_node *node, int kind, us_fixture *fixture,
                     us_error *error);

/* Adds the devices, and leaves out the meshes that are in nobody's way. */
bool us_mechanisms_add(us_model *model, us_error *error);

/* Adds a device that lies in one box and, if it is a way, leads to the middle of the other's foot.
 */
bool us_scene_add_device(us_draft *draft, const us_fixture *fixture, us_bounds at, us_bounds to,
                         us_error *error);
