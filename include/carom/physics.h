/* The whole of the library carom::physics. */
#ifndef CAROM_PHYSICS_H
#define CAROM_PHYSICS_H

#include <carom/base.h>
#include <carom/body.h>
#include <carom/builder.h>
#include <carom/cage.h>
#include <carom/character.h>
#include <carom/contact.h>
#include <carom/event.h>
#include <carom/force.h>
#include <carom/integrator.h>
#include <carom/joint.h>
#include <carom/mesh.h>
#include <carom/particle.h>
#include <carom/query.h>
#include <carom/region.h>
#include <carom/route.h>
#include <carom/shape.h>
#include <carom/snapshot.h>
#include <carom/stick.h>
#include <carom/vehicle.h>
#include <carom/volume.h>
#include <carom/world.h>

#endif
