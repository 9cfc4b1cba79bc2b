/* The rules of soccer, for looking ahead. Side 0 is you, and attacks to the east. */
#pragma once

#include <stdbool.h>

/* A state is copied whole, so for a quick search make this the league's number of players. */
enum { MOST_PLAYERS = 64 };

/* The same for both sides. */
typedef enum Move { STAY, KICK, E, SE, S, SW, W, NW, N, NE, MOVES } Move;

typedef struct Rules {
    int width, height, goal, players, flight, goalie_flight, roll;
} Rules;

typedef struct Place {
    int x, y;
} Place;

typedef struct Ball {
    int x, y, dx, dy;
    int flight, roll; /* The cells that it has yet to go in the air, and then on the ground. */
} Ball;

/* The pitch between two turns. Its arrays are by side. */
typedef struct State {
    const Rules *rules;
    Ball ball;
    int side;      /* Whose turn it is. */
    int movers[2]; /* Who is next in each team. */
    int scorer; /* A side, or -1. After a goal all get new places at random, so look no further. */
    Place goalies[2], teams[2][MOST_PLAYERS];
} State;

/* A move that is not allowed counts as staying. */
bool allows(const State *state, Move move);

/* Takes the state one turn on. */
void make_move(State *state, Move move);
