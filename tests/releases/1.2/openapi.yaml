openapi: 3.1.0
info:
  description: 'How long a game of dreidel lasts and what going first is worth, under any house rules:
    exactly where that fits a work budget, and by simulation where it does not. Chances are shares of
    1, never percentages. A required key of an answer is null where it does not apply; the others come
    only when the request uses a field that calls for them. A null or empty field in a request counts
    as not given.'
  title: dreidel-odds
  version: 1.2.0
paths:
  /v1/odds:
    get:
      operationId: get_odds
      summary: How long the game lasts, and who wins it
      tags:
      - odds
      parameters:
      - in: query
        name: preset
        description: Rules to start from; any field given beside it wins. Classic if not given.
        schema:
          type: string
          enum:
          - classic
          - speed
          - zeilberger
          - gimel_shin
          - coin_game
        required: false
        example: speed
      - in: query
        name: play
        description: 'One spinner at a time, or everyone at once. Classic: turns.'
        schema:
          type: string
          enum:
          - turns
          - simultaneous
          x-classic: turns
        required: false
      - in: query
        name: players
        description: 'Seats, numbered from 1 in playing order. Classic: 4.'
        schema:
          type: integer
          minimum: 2
          maximum: 64
          x-classic: 4
        required: false
        example: 2
      - in: query
        name: pieces
        description: 'Pieces each seat holds before the opening ante. Classic: 10.'
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          x-classic: 10
        required: false
        example: 3
      - in: query
        name: ante
        description: 'Pieces that each player pays at an ante. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: shin_cost
        description: 'Pieces that a shin costs; its amount, whatever it does. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: nun_does
        description: 'What the spinner does on nun: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: nothing. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: nothing
          x-turns-only: true
        required: false
      - in: query
        name: gimel_does
        description: 'What the spinner does on gimel: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_all. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_all
          x-turns-only: true
        required: false
      - in: query
        name: hey_does
        description: 'What the spinner does on hey: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_half. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_half
          x-turns-only: true
        required: false
      - in: query
        name: shin_does
        description: 'What the spinner does on shin: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: pay. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: pay
          x-turns-only: true
        required: false
      - in: query
        name: nun_amount
        description: 'The pieces for nun, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: gimel_amount
        description: 'The pieces for gimel, if it does take, pay or everyone_pays. Classic: 1. Taking
          turns only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: hey_amount
        description: 'The pieces for hey, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: last_letter
        description: 'What the fourth letter is called in words. It changes no figure and no key. Classic:
          shin.'
        schema:
          type: string
          enum:
          - shin
          - peh
          x-classic: shin
        required: false
      - in: query
        name: hey_rounding
        description: 'Whether hey takes 4 pieces of 7, or 3. Classic: up. Taking turns only.'
        schema:
          type: string
          enum:
          - up
          - down
          x-classic: up
          x-turns-only: true
        required: false
      - in: query
        name: refill_at
        description: 'The pot is low, and an ante is due, at this many pieces or fewer. Under two antes.
          Classic: 0. Taking turns only.'
        schema:
          type: integer
          minimum: 0
          maximum: 199
          x-classic: 0
          x-turns-only: true
        required: false
      - in: query
        name: refill
        description: 'Whether a low pot calls for an ante, or may stay empty. Classic: when_low. Taking
          turns only.'
        schema:
          type: string
          enum:
          - when_low
          - never
          x-classic: when_low
          x-turns-only: true
        required: false
      - in: query
        name: opening_pot
        description: Pieces that the house puts in the pot, in place of the opening ante.
        schema:
          type: integer
          minimum: 0
          maximum: 1000
        required: false
      - in: query
        name: extra_ante
        description: 'When else an ante is due: once everyone has spun since the last one, after the last
          seat, after every spin, or from the spinner alone before their own turn. Classic: never. Taking
          turns only.'
        schema:
          type: string
          enum:
          - never
          - each_round
          - after_last_seat
          - each_spin
          - own_turn
          x-classic: never
          x-turns-only: true
        required: false
      - in: query
        name: double_stakes_minutes
        description: The ante, refill_at and every letter's amount double each time that this many minutes
          have passed.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
        required: false
      - in: query
        name: out_when
        description: 'Out only on a payment that you cannot make, or also on holding nothing. Classic:
          cannot_pay.'
        schema:
          type: string
          enum:
          - cannot_pay
          - broke
          x-classic: cannot_pay
        required: false
      - in: query
        name: nun_weight
        description: 'How often nun falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: gimel_weight
        description: 'How often gimel falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: hey_weight
        description: 'How often hey falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: shin_weight
        description: 'How often shin falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: eat_chance
        description: 'The chance, of 1, that a player eats a piece after their spin. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 1
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: spin_limit
        description: Stop after this many spins; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 1000000
          x-limit: true
        required: false
      - in: query
        name: time_limit_minutes
        description: Stop after this many minutes; the richest wins.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: round_limit
        description: Stop after this many rounds; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: end_at
        description: 'Play on until one is left, or stop when someone is out or, if taking turns, on the
          first gimel; the richest then wins. Classic: last_player.'
        schema:
          type: string
          enum:
          - last_player
          - first_out
          - first_gimel
          x-classic: last_player
        required: false
      - in: query
        name: seconds_per_spin
        description: 'The seconds that one throw takes. Classic: 8.'
        schema:
          type: number
          minimum: 0.1
          maximum: 600
          x-classic: 8.0
        required: false
      - in: query
        name: bad_spin_chance
        description: 'The share of throws, of 1, that do not count and are thrown again. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 0.9
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: stacks
        description: The pieces that each seat holds, in place of players and pieces.
        schema:
          type: array
          minItems: 2
          maxItems: 64
          x-position: true
          items:
            type: integer
            minimum: 0
            maximum: 64000
            description: One of them.
        required: false
        explode: true
        style: form
      - in: query
        name: pot
        description: Pieces in the pot of a game under way. Needs stacks.
        schema:
          type: integer
          minimum: 0
          maximum: 64000
          x-position: true
        required: false
      - in: query
        name: out
        description: The seats that have left a game under way.
        schema:
          type: array
          minItems: 0
          maxItems: 64
          x-position: true
          items:
            type: integer
            minimum: 1
            maximum: 64
            description: One of them.
        required: false
        explode: true
        style: form
      - in: query
        name: turn
        description: 'The seat that spins next. Classic: 1. Taking turns only.'
        schema:
          type: integer
          minimum: 1
          maximum: 64
          x-classic: 1
          x-turns-only: true
          x-position: true
        required: false
      - in: query
        name: spins_since_ante
        description: 'Spins since the last ante by seats still in, in a game under way; read only by each_round.
          Classic: 0. Taking turns only.'
        schema:
          type: integer
          minimum: 0
          maximum: 63
          x-classic: 0
          x-turns-only: true
          x-position: true
        required: false
      - in: query
        name: spins_played
        description: 'Spins so far in a game under way; read only by double_stakes_minutes. The stakes
          given are always the opening ones. Classic: 0.'
        schema:
          type: integer
          minimum: 0
          maximum: 1000000000
          x-classic: 0
          x-position: true
        required: false
      - in: query
        name: method
        description: auto, the default, is exact when that fits the budget and simulated otherwise.
        schema:
          type: string
          enum:
          - auto
          - exact
          - simulate
        required: false
      - in: query
        name: games
        description: Games to simulate. By default, a fixed amount of work's worth, and at most a million.
        schema:
          type: integer
          minimum: 100
          maximum: 9007199254740991
          format: int64
        required: false
      - in: query
        name: seed
        description: The seed of a simulation; 0 by default.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          format: int64
        required: false
      - in: query
        name: precision
        description: display stops once the figures are good enough to show a reader, and auto then takes
          whichever engine is cheaper. It never does more work than standard, the default. Not with games
          or target_margin.
        schema:
          type: string
          enum:
          - standard
          - display
        required: false
      - in: query
        name: target_margin
        description: Simulate just enough games for every seat's win chance to have this margin, of 1,
          or less; auto then takes whichever engine is cheaper. Not with games.
        schema:
          type: number
          minimum: 1.0e-06
          maximum: 0.05
          x-chance: true
        required: false
      - in: query
        name: detail
        description: full by default; the cheaper summary leaves sd, the percentiles and distribution
          null.
        schema:
          type: string
          enum:
          - full
          - summary
        required: false
      - in: query
        name: fractions
        description: Also give means and chances as exact fractions. Small games only.
        schema:
          type: boolean
        required: false
      - in: query
        name: include
        description: rounds adds length.rounds; margins adds the margins of each sd and percentile; ties
          adds tie_chance; every_spin gives the distribution at every spin, and with rounds at every round.
        schema:
          type: array
          minItems: 0
          maxItems: 4
          items:
            type: string
            enum:
            - rounds
            - margins
            - ties
            - every_spin
            description: What to add.
        required: false
        explode: true
        style: form
      responses:
        '200':
          description: The answer.
          headers:
            Cache-Status:
              description: Whether the answer was cached, computed, or shared with another (RFC 9211).
              schema:
                type: string
            ETag:
              description: Names this answer, for If-None-Match.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Odds'
              example:
                variant:
                  play: simultaneous
                  players: 2
                  pieces: 3
                  ante: 1
                  shin_cost: 1
                  hey_rounding: null
                  refill_at: null
                  extra_ante: null
                  out_when: cannot_pay
                  nun_weight: 1.0
                  gimel_weight: 1.0
                  hey_weight: 1.0
                  shin_weight: 1.0
                  eat_chance: 0.0
                  spin_limit: null
                  time_limit_minutes: null
                  seconds_per_spin: 8.0
                  bad_spin_chance: 0.0
                  stacks: null
                  pot: null
                  out: null
                  turn: null
                  spins_since_ante: null
                rules_text: 'Two players start with 3 pieces each. Everyone puts 1 piece in the pot. Everyone
                  spins at once. Nun does nothing, each shin pays 1 piece, each hey takes 1 if there is
                  enough for them all, and the gimels share the rest in whole pieces. After every spin,
                  everyone puts in 1 piece. If everyone spins shin and no one can pay, that is a Menorah
                  Mishpucha: spin again. You are out when you cannot pay, and the last player in wins.'
                method: exact
                simulation: null
                length:
                  spins:
                    mean:
                      value: 3.8225025602299145
                      margin: 2.5476154948117454e-13
                      fraction: null
                    sd: 2.1456799720123505
                    p10: 2
                    p25: 2
                    median: 3
                    p75: 5
                    p90: 7
                    p99: 12
                  minutes:
                    mean:
                      value: 0.5096670080306552
                      margin: 3.408137540693143e-14
                      fraction: null
                    sd: 0.2860906629349801
                    p10: 0.26666666666666666
                    p25: 0.26666666666666666
                    median: 0.4
                    p75: 0.6666666666666666
                    p90: 0.9333333333333333
                    p99: 1.6
                  distribution:
                  - spins: 0
                    minutes: 0.0
                    finished_chance: 0.0
                  - spins: 1
                    minutes: 0.13333333333333333
                    finished_chance: 0.0
                  - spins: 2
                    minutes: 0.26666666666666666
                    finished_chance: 0.3203125
                  - spins: 3
                    minutes: 0.4
                    finished_chance: 0.5712890625
                  - spins: 4
                    minutes: 0.5333333333333333
                    finished_chance: 0.732513427734375
                  - spins: 5
                    minutes: 0.6666666666666666
                    finished_chance: 0.8329391479492188
                  - spins: 6
                    minutes: 0.8
                    finished_chance: 0.8954941034317017
                  - spins: 7
                    minutes: 0.9333333333333333
                    finished_chance: 0.9345749095082283
                  - spins: 8
                    minutes: 1.0666666666666667
                    finished_chance: 0.9590298724360764
                  - spins: 9
                    minutes: 1.2
                    finished_chance: 0.9743418803845998
                  - spins: 10
                    minutes: 1.3333333333333333
                    finished_chance: 0.9839309326598595
                  - spins: 11
                    minutes: 1.4666666666666666
                    finished_chance: 0.9899362888996848
                  - spins: 12
                    minutes: 1.6
                    finished_chance: 0.9936973107222329
                  limit_chance: null
                first_out:
                  spins:
                    mean:
                      value: 3.8225025602299145
                      margin: 2.5476154948117454e-13
                      fraction: null
                    sd: 2.1456799720123505
                    p10: 2
                    p25: 2
                    median: 3
                    p75: 5
                    p90: 7
                    p99: 12
                  minutes:
                    mean:
                      value: 0.5096670080306552
                      margin: 3.408137540693143e-14
                      fraction: null
                    sd: 0.2860906629349801
                    p10: 0.26666666666666666
                    p25: 0.26666666666666666
                    median: 0.4
                    p75: 0.6666666666666666
                    p90: 0.9333333333333333
                    p99: 1.6
                seats:
                - seat: 1
                  win_chance:
                    value: 0.5
                    margin: 0.0
                    fraction: null
                - seat: 2
                  win_chance:
                    value: 0.5
                    margin: 0.0
                    fraction: null
                first_player_advantage:
                  value: 0.0
                  margin: 0.0
                  fraction: null
                seat_gap:
                  value: 0.0
                  margin: 0.0
                  fraction: null
        '304':
          description: The answer named by If-None-Match still holds.
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: 'rate_limited: this client has started too many computations.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: post_odds
      summary: The same, with the fields as a JSON object
      tags:
      - odds
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OddsRequest'
            example:
              players: 4
              pieces: 10
              detail: summary
      responses:
        '200':
          description: The answer.
          headers:
            Cache-Status:
              description: Whether the answer was cached, computed, or shared with another (RFC 9211).
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Odds'
              example:
                variant:
                  play: turns
                  players: 4
                  pieces: 10
                  ante: 1
                  shin_cost: 1
                  hey_rounding: up
                  refill_at: 0
                  extra_ante: never
                  out_when: cannot_pay
                  nun_weight: 1.0
                  gimel_weight: 1.0
                  hey_weight: 1.0
                  shin_weight: 1.0
                  eat_chance: 0.0
                  spin_limit: null
                  time_limit_minutes: null
                  seconds_per_spin: 8.0
                  bad_spin_chance: 0.0
                  stacks: null
                  pot: null
                  out: null
                  turn: 1
                  spins_since_ante: 0
                rules_text: Four players start with 10 pieces each. Everyone puts 1 piece in the pot.
                  Take turns to spin, starting with seat 1. Nun does nothing, gimel takes the pot, hey
                  takes half (rounded up) and shin pays 1 piece. Whenever the pot is empty, everyone puts
                  in 1 piece. You are out when you cannot pay, and the last player in wins.
                method: exact
                simulation: null
                length:
                  spins:
                    mean:
                      value: 855.973124367237
                      margin: 8.227558698070998e-08
                      fraction: null
                    sd: null
                    p10: null
                    p25: null
                    median: null
                    p75: null
                    p90: null
                    p99: null
                  minutes:
                    mean:
                      value: 114.1297499156316
                      margin: 1.0970103605989894e-08
                      fraction: null
                    sd: null
                    p10: null
                    p25: null
                    median: null
                    p75: null
                    p90: null
                    p99: null
                  distribution: null
                  limit_chance: null
                first_out:
                  spins:
                    mean:
                      value: 77.9890971677876
                      margin: 8.227558698070998e-08
                      fraction: null
                    sd: null
                    p10: null
                    p25: null
                    median: null
                    p75: null
                    p90: null
                    p99: null
                  minutes:
                    mean:
                      value: 10.398546289038347
                      margin: 1.0970080573035766e-08
                      fraction: null
                    sd: null
                    p10: null
                    p25: null
                    median: null
                    p75: null
                    p90: null
                    p99: null
                seats:
                - seat: 1
                  win_chance:
                    value: 0.2625133783640155
                    margin: 2.107228837598087e-10
                    fraction: null
                - seat: 2
                  win_chance:
                    value: 0.2539287459506751
                    margin: 2.107228837598087e-10
                    fraction: null
                - seat: 3
                  win_chance:
                    value: 0.2454268346618995
                    margin: 2.107228837598087e-10
                    fraction: null
                - seat: 4
                  win_chance:
                    value: 0.23813104102151342
                    margin: 2.107228837598087e-10
                    fraction: null
                first_player_advantage:
                  value: 0.012513378364015504
                  margin: 2.107228837598087e-10
                  fraction: null
                seat_gap:
                  value: 0.024382337342502086
                  margin: 4.214457675196174e-10
                  fraction: null
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: 'body_too_large: the body is over 64 KiB, or 1 MiB for /v1/live and /v1/tallies.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: 'rate_limited: this client has started too many computations.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/table:
    get:
      operationId: get_table
      summary: How much gelt do we need?
      tags:
      - odds
      parameters:
      - in: query
        name: preset
        description: Rules to start from; any field given beside it wins. Classic if not given.
        schema:
          type: string
          enum:
          - classic
          - speed
          - zeilberger
          - gimel_shin
          - coin_game
        required: false
      - in: query
        name: play
        description: 'One spinner at a time, or everyone at once. Classic: turns.'
        schema:
          type: string
          enum:
          - turns
          - simultaneous
          x-classic: turns
        required: false
      - in: query
        name: ante
        description: 'Pieces that each player pays at an ante. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: shin_cost
        description: 'Pieces that a shin costs; its amount, whatever it does. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: nun_does
        description: 'What the spinner does on nun: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: nothing. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: nothing
          x-turns-only: true
        required: false
      - in: query
        name: gimel_does
        description: 'What the spinner does on gimel: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_all. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_all
          x-turns-only: true
        required: false
      - in: query
        name: hey_does
        description: 'What the spinner does on hey: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_half. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_half
          x-turns-only: true
        required: false
      - in: query
        name: shin_does
        description: 'What the spinner does on shin: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: pay. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: pay
          x-turns-only: true
        required: false
      - in: query
        name: nun_amount
        description: 'The pieces for nun, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: gimel_amount
        description: 'The pieces for gimel, if it does take, pay or everyone_pays. Classic: 1. Taking
          turns only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: hey_amount
        description: 'The pieces for hey, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: last_letter
        description: 'What the fourth letter is called in words. It changes no figure and no key. Classic:
          shin.'
        schema:
          type: string
          enum:
          - shin
          - peh
          x-classic: shin
        required: false
      - in: query
        name: hey_rounding
        description: 'Whether hey takes 4 pieces of 7, or 3. Classic: up. Taking turns only.'
        schema:
          type: string
          enum:
          - up
          - down
          x-classic: up
          x-turns-only: true
        required: false
      - in: query
        name: refill_at
        description: 'The pot is low, and an ante is due, at this many pieces or fewer. Under two antes.
          Classic: 0. Taking turns only.'
        schema:
          type: integer
          minimum: 0
          maximum: 199
          x-classic: 0
          x-turns-only: true
        required: false
      - in: query
        name: refill
        description: 'Whether a low pot calls for an ante, or may stay empty. Classic: when_low. Taking
          turns only.'
        schema:
          type: string
          enum:
          - when_low
          - never
          x-classic: when_low
          x-turns-only: true
        required: false
      - in: query
        name: opening_pot
        description: Pieces that the house puts in the pot, in place of the opening ante.
        schema:
          type: integer
          minimum: 0
          maximum: 1000
        required: false
      - in: query
        name: extra_ante
        description: 'When else an ante is due: once everyone has spun since the last one, after the last
          seat, after every spin, or from the spinner alone before their own turn. Classic: never. Taking
          turns only.'
        schema:
          type: string
          enum:
          - never
          - each_round
          - after_last_seat
          - each_spin
          - own_turn
          x-classic: never
          x-turns-only: true
        required: false
      - in: query
        name: double_stakes_minutes
        description: The ante, refill_at and every letter's amount double each time that this many minutes
          have passed.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
        required: false
      - in: query
        name: out_when
        description: 'Out only on a payment that you cannot make, or also on holding nothing. Classic:
          cannot_pay.'
        schema:
          type: string
          enum:
          - cannot_pay
          - broke
          x-classic: cannot_pay
        required: false
      - in: query
        name: nun_weight
        description: 'How often nun falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: gimel_weight
        description: 'How often gimel falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: hey_weight
        description: 'How often hey falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: shin_weight
        description: 'How often shin falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: eat_chance
        description: 'The chance, of 1, that a player eats a piece after their spin. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 1
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: spin_limit
        description: Stop after this many spins; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 1000000
          x-limit: true
        required: false
      - in: query
        name: time_limit_minutes
        description: Stop after this many minutes; the richest wins.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: round_limit
        description: Stop after this many rounds; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: end_at
        description: 'Play on until one is left, or stop when someone is out or, if taking turns, on the
          first gimel; the richest then wins. Classic: last_player.'
        schema:
          type: string
          enum:
          - last_player
          - first_out
          - first_gimel
          x-classic: last_player
        required: false
      - in: query
        name: seconds_per_spin
        description: 'The seconds that one throw takes. Classic: 8.'
        schema:
          type: number
          minimum: 0.1
          maximum: 600
          x-classic: 8.0
        required: false
      - in: query
        name: bad_spin_chance
        description: 'The share of throws, of 1, that do not count and are thrown again. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 0.9
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: method
        description: auto, the default, is exact when that fits the budget and simulated otherwise.
        schema:
          type: string
          enum:
          - auto
          - exact
          - simulate
        required: false
      - in: query
        name: games
        description: Games to simulate. By default, a fixed amount of work's worth, and at most a million.
        schema:
          type: integer
          minimum: 100
          maximum: 9007199254740991
          format: int64
        required: false
      - in: query
        name: seed
        description: The seed of a simulation; 0 by default.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          format: int64
        required: false
      - in: query
        name: precision
        description: display stops once the figures are good enough to show a reader, and auto then takes
          whichever engine is cheaper. It never does more work than standard, the default. Not with games
          or target_margin.
        schema:
          type: string
          enum:
          - standard
          - display
        required: false
      - in: query
        name: target_margin
        description: Simulate just enough games for every seat's win chance to have this margin, of 1,
          or less; auto then takes whichever engine is cheaper. Not with games.
        schema:
          type: number
          minimum: 1.0e-06
          maximum: 0.05
          x-chance: true
        required: false
      - in: query
        name: player_counts
        description: Numbers of players; 2 to 6 by default. A range such as 2-12 stands for each number
          in it.
        schema:
          type: array
          minItems: 1
          maxItems: 100
          items:
            type: integer
            minimum: 2
            maximum: 64
            description: Players.
        required: false
        explode: true
        style: form
        example:
        - 2
        - 3
      - in: query
        name: piece_counts
        description: Pieces each; 3, 5, 8, 10 and 15 by default. The table has at most 100 cells. A range
          such as 2-12 stands for each number in it.
        schema:
          type: array
          minItems: 1
          maxItems: 100
          items:
            type: integer
            minimum: 1
            maximum: 1000
            description: Pieces.
        required: false
        explode: true
        style: form
        example:
        - 5
        - 10
      - in: query
        name: within_minutes
        description: The minutes for finish_chance.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
        required: false
        example: 20
      responses:
        '200':
          description: The answer.
          headers:
            Cache-Status:
              description: Whether the answer was cached, computed, or shared with another (RFC 9211).
              schema:
                type: string
            ETag:
              description: Names this answer, for If-None-Match.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Table'
              example:
                within_minutes: 20.0
                cells:
                - players: 2
                  pieces: 5
                  status: ok
                  method: exact
                  games: null
                  seed: null
                  mean_spins: 44.38123790623915
                  mean_spins_margin: 1.90588818578373e-11
                  median_spins: 34
                  mean_minutes: 5.917498387498553
                  median_minutes: 4.533333333333333
                  p90_minutes: 12.0
                  first_out_median_minutes: 4.533333333333333
                  first_player_advantage: 0.011676162915678967
                  seat_gap: 0.0233523258313581
                  win_chance_margin: 4.2374842079009384e-13
                  finish_chance: 0.9823052565029506
                - players: 2
                  pieces: 10
                  status: ok
                  method: exact
                  games: null
                  seed: null
                  mean_spins: 180.9739253608809
                  mean_spins_margin: 3.1660738807519477e-10
                  median_spins: 138
                  mean_minutes: 24.129856714784122
                  median_minutes: 18.4
                  p90_minutes: 49.46666666666667
                  first_out_median_minutes: 18.4
                  first_player_advantage: 0.005685524806112285
                  seat_gap: 0.011371049612224293
                  win_chance_margin: 1.7681084853766053e-12
                  finish_chance: 0.5427152785056433
                - players: 3
                  pieces: 5
                  status: ok
                  method: exact
                  games: null
                  seed: null
                  mean_spins: 112.08677787161348
                  mean_spins_margin: 1.484492178548732e-10
                  median_spins: 89
                  mean_minutes: 14.94490371621513
                  median_minutes: 11.866666666666667
                  p90_minutes: 29.2
                  first_out_median_minutes: 2.933333333333333
                  first_player_advantage: 0.025659107602688414
                  seat_gap: 0.047847954255504144
                  win_chance_margin: 1.2319690833378284e-12
                  finish_chance: 0.7645264605413126
                - players: 3
                  pieces: 10
                  status: ok
                  method: exact
                  games: null
                  seed: null
                  mean_spins: 462.142604883938
                  mean_spins_margin: 2.651222932235305e-09
                  median_spins: 368
                  mean_minutes: 61.61901398452507
                  median_minutes: 49.06666666666667
                  p90_minutes: 120.66666666666667
                  first_out_median_minutes: 11.333333333333334
                  first_player_advantage: 0.012656280326416247
                  seat_gap: 0.02365873940504193
                  win_chance_margin: 5.284738014234979e-12
                  finish_chance: 0.11207513149034187
        '304':
          description: The answer named by If-None-Match still holds.
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: 'rate_limited: this client has started too many computations.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/table.csv:
    get:
      operationId: get_table_csv
      summary: The same rows, for a spreadsheet
      tags:
      - odds
      parameters:
      - in: query
        name: preset
        description: Rules to start from; any field given beside it wins. Classic if not given.
        schema:
          type: string
          enum:
          - classic
          - speed
          - zeilberger
          - gimel_shin
          - coin_game
        required: false
      - in: query
        name: play
        description: 'One spinner at a time, or everyone at once. Classic: turns.'
        schema:
          type: string
          enum:
          - turns
          - simultaneous
          x-classic: turns
        required: false
      - in: query
        name: ante
        description: 'Pieces that each player pays at an ante. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: shin_cost
        description: 'Pieces that a shin costs; its amount, whatever it does. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: nun_does
        description: 'What the spinner does on nun: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: nothing. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: nothing
          x-turns-only: true
        required: false
      - in: query
        name: gimel_does
        description: 'What the spinner does on gimel: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_all. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_all
          x-turns-only: true
        required: false
      - in: query
        name: hey_does
        description: 'What the spinner does on hey: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_half. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_half
          x-turns-only: true
        required: false
      - in: query
        name: shin_does
        description: 'What the spinner does on shin: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: pay. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: pay
          x-turns-only: true
        required: false
      - in: query
        name: nun_amount
        description: 'The pieces for nun, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: gimel_amount
        description: 'The pieces for gimel, if it does take, pay or everyone_pays. Classic: 1. Taking
          turns only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: hey_amount
        description: 'The pieces for hey, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: last_letter
        description: 'What the fourth letter is called in words. It changes no figure and no key. Classic:
          shin.'
        schema:
          type: string
          enum:
          - shin
          - peh
          x-classic: shin
        required: false
      - in: query
        name: hey_rounding
        description: 'Whether hey takes 4 pieces of 7, or 3. Classic: up. Taking turns only.'
        schema:
          type: string
          enum:
          - up
          - down
          x-classic: up
          x-turns-only: true
        required: false
      - in: query
        name: refill_at
        description: 'The pot is low, and an ante is due, at this many pieces or fewer. Under two antes.
          Classic: 0. Taking turns only.'
        schema:
          type: integer
          minimum: 0
          maximum: 199
          x-classic: 0
          x-turns-only: true
        required: false
      - in: query
        name: refill
        description: 'Whether a low pot calls for an ante, or may stay empty. Classic: when_low. Taking
          turns only.'
        schema:
          type: string
          enum:
          - when_low
          - never
          x-classic: when_low
          x-turns-only: true
        required: false
      - in: query
        name: opening_pot
        description: Pieces that the house puts in the pot, in place of the opening ante.
        schema:
          type: integer
          minimum: 0
          maximum: 1000
        required: false
      - in: query
        name: extra_ante
        description: 'When else an ante is due: once everyone has spun since the last one, after the last
          seat, after every spin, or from the spinner alone before their own turn. Classic: never. Taking
          turns only.'
        schema:
          type: string
          enum:
          - never
          - each_round
          - after_last_seat
          - each_spin
          - own_turn
          x-classic: never
          x-turns-only: true
        required: false
      - in: query
        name: double_stakes_minutes
        description: The ante, refill_at and every letter's amount double each time that this many minutes
          have passed.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
        required: false
      - in: query
        name: out_when
        description: 'Out only on a payment that you cannot make, or also on holding nothing. Classic:
          cannot_pay.'
        schema:
          type: string
          enum:
          - cannot_pay
          - broke
          x-classic: cannot_pay
        required: false
      - in: query
        name: nun_weight
        description: 'How often nun falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: gimel_weight
        description: 'How often gimel falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: hey_weight
        description: 'How often hey falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: shin_weight
        description: 'How often shin falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: eat_chance
        description: 'The chance, of 1, that a player eats a piece after their spin. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 1
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: spin_limit
        description: Stop after this many spins; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 1000000
          x-limit: true
        required: false
      - in: query
        name: time_limit_minutes
        description: Stop after this many minutes; the richest wins.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: round_limit
        description: Stop after this many rounds; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: end_at
        description: 'Play on until one is left, or stop when someone is out or, if taking turns, on the
          first gimel; the richest then wins. Classic: last_player.'
        schema:
          type: string
          enum:
          - last_player
          - first_out
          - first_gimel
          x-classic: last_player
        required: false
      - in: query
        name: seconds_per_spin
        description: 'The seconds that one throw takes. Classic: 8.'
        schema:
          type: number
          minimum: 0.1
          maximum: 600
          x-classic: 8.0
        required: false
      - in: query
        name: bad_spin_chance
        description: 'The share of throws, of 1, that do not count and are thrown again. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 0.9
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: method
        description: auto, the default, is exact when that fits the budget and simulated otherwise.
        schema:
          type: string
          enum:
          - auto
          - exact
          - simulate
        required: false
      - in: query
        name: games
        description: Games to simulate. By default, a fixed amount of work's worth, and at most a million.
        schema:
          type: integer
          minimum: 100
          maximum: 9007199254740991
          format: int64
        required: false
      - in: query
        name: seed
        description: The seed of a simulation; 0 by default.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          format: int64
        required: false
      - in: query
        name: precision
        description: display stops once the figures are good enough to show a reader, and auto then takes
          whichever engine is cheaper. It never does more work than standard, the default. Not with games
          or target_margin.
        schema:
          type: string
          enum:
          - standard
          - display
        required: false
      - in: query
        name: target_margin
        description: Simulate just enough games for every seat's win chance to have this margin, of 1,
          or less; auto then takes whichever engine is cheaper. Not with games.
        schema:
          type: number
          minimum: 1.0e-06
          maximum: 0.05
          x-chance: true
        required: false
      - in: query
        name: player_counts
        description: Numbers of players; 2 to 6 by default. A range such as 2-12 stands for each number
          in it.
        schema:
          type: array
          minItems: 1
          maxItems: 100
          items:
            type: integer
            minimum: 2
            maximum: 64
            description: Players.
        required: false
        explode: true
        style: form
        example:
        - 2
        - 3
      - in: query
        name: piece_counts
        description: Pieces each; 3, 5, 8, 10 and 15 by default. The table has at most 100 cells. A range
          such as 2-12 stands for each number in it.
        schema:
          type: array
          minItems: 1
          maxItems: 100
          items:
            type: integer
            minimum: 1
            maximum: 1000
            description: Pieces.
        required: false
        explode: true
        style: form
        example:
        - 5
        - 10
      - in: query
        name: within_minutes
        description: The minutes for finish_chance.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
        required: false
        example: 20
      responses:
        '200':
          description: The answer.
          headers:
            Cache-Status:
              description: Whether the answer was cached, computed, or shared with another (RFC 9211).
              schema:
                type: string
            ETag:
              description: Names this answer, for If-None-Match.
              schema:
                type: string
          content:
            text/csv:
              schema:
                type: string
              example: "players,pieces,status,method,games,seed,mean_spins,mean_spins_margin,median_spins,mean_minutes,median_minutes,p90_minutes,first_out_median_minutes,first_player_advantage,seat_gap,win_chance_margin,finish_chance\r\
                \n2,5,ok,exact,,,44.38123790623915,1.90588818578373e-11,34,5.917498387498553,4.533333333333333,12.0,4.533333333333333,0.011676162915678967,0.0233523258313581,4.2374842079009384e-13,0.9823052565029506\r\
                \n2,10,ok,exact,,,180.9739253608809,3.1660738807519477e-10,138,24.129856714784122,18.4,49.46666666666667,18.4,0.005685524806112285,0.011371049612224293,1.7681084853766053e-12,0.5427152785056433\r\
                \n3,5,ok,exact,,,112.08677787161348,1.484492178548732e-10,89,14.94490371621513,11.866666666666667,29.2,2.933333333333333,0.025659107602688414,0.047847954255504144,1.2319690833378284e-12,0.7645264605413126\r\
                \n3,10,ok,exact,,,462.142604883938,2.651222932235305e-09,368,61.61901398452507,49.06666666666667,120.66666666666667,11.333333333333334,0.012656280326416247,0.02365873940504193,5.284738014234979e-12,0.11207513149034187\r\
                \n"
        '304':
          description: The answer named by If-None-Match still holds.
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: 'rate_limited: this client has started too many computations.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/compare:
    get:
      operationId: get_compare
      summary: What does each rule do, and which game is fairest?
      tags:
      - odds
      parameters:
      - in: query
        name: preset
        description: Rules to start from; any field given beside it wins. Classic if not given.
        schema:
          type: string
          enum:
          - classic
          - speed
          - zeilberger
          - gimel_shin
          - coin_game
        required: false
      - in: query
        name: play
        description: 'One spinner at a time, or everyone at once. Classic: turns.'
        schema:
          type: string
          enum:
          - turns
          - simultaneous
          x-classic: turns
        required: false
      - in: query
        name: players
        description: 'Seats, numbered from 1 in playing order. Classic: 4.'
        schema:
          type: integer
          minimum: 2
          maximum: 64
          x-classic: 4
        required: false
        example: 3
      - in: query
        name: pieces
        description: 'Pieces each seat holds before the opening ante. Classic: 10.'
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          x-classic: 10
        required: false
        example: 5
      - in: query
        name: ante
        description: 'Pieces that each player pays at an ante. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: shin_cost
        description: 'Pieces that a shin costs; its amount, whatever it does. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: nun_does
        description: 'What the spinner does on nun: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: nothing. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: nothing
          x-turns-only: true
        required: false
      - in: query
        name: gimel_does
        description: 'What the spinner does on gimel: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_all. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_all
          x-turns-only: true
        required: false
      - in: query
        name: hey_does
        description: 'What the spinner does on hey: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_half. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_half
          x-turns-only: true
        required: false
      - in: query
        name: shin_does
        description: 'What the spinner does on shin: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: pay. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: pay
          x-turns-only: true
        required: false
      - in: query
        name: nun_amount
        description: 'The pieces for nun, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: gimel_amount
        description: 'The pieces for gimel, if it does take, pay or everyone_pays. Classic: 1. Taking
          turns only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: hey_amount
        description: 'The pieces for hey, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: last_letter
        description: 'What the fourth letter is called in words. It changes no figure and no key. Classic:
          shin.'
        schema:
          type: string
          enum:
          - shin
          - peh
          x-classic: shin
        required: false
      - in: query
        name: hey_rounding
        description: 'Whether hey takes 4 pieces of 7, or 3. Classic: up. Taking turns only.'
        schema:
          type: string
          enum:
          - up
          - down
          x-classic: up
          x-turns-only: true
        required: false
      - in: query
        name: refill_at
        description: 'The pot is low, and an ante is due, at this many pieces or fewer. Under two antes.
          Classic: 0. Taking turns only.'
        schema:
          type: integer
          minimum: 0
          maximum: 199
          x-classic: 0
          x-turns-only: true
        required: false
      - in: query
        name: refill
        description: 'Whether a low pot calls for an ante, or may stay empty. Classic: when_low. Taking
          turns only.'
        schema:
          type: string
          enum:
          - when_low
          - never
          x-classic: when_low
          x-turns-only: true
        required: false
      - in: query
        name: opening_pot
        description: Pieces that the house puts in the pot, in place of the opening ante.
        schema:
          type: integer
          minimum: 0
          maximum: 1000
        required: false
      - in: query
        name: extra_ante
        description: 'When else an ante is due: once everyone has spun since the last one, after the last
          seat, after every spin, or from the spinner alone before their own turn. Classic: never. Taking
          turns only.'
        schema:
          type: string
          enum:
          - never
          - each_round
          - after_last_seat
          - each_spin
          - own_turn
          x-classic: never
          x-turns-only: true
        required: false
      - in: query
        name: double_stakes_minutes
        description: The ante, refill_at and every letter's amount double each time that this many minutes
          have passed.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
        required: false
      - in: query
        name: out_when
        description: 'Out only on a payment that you cannot make, or also on holding nothing. Classic:
          cannot_pay.'
        schema:
          type: string
          enum:
          - cannot_pay
          - broke
          x-classic: cannot_pay
        required: false
      - in: query
        name: nun_weight
        description: 'How often nun falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: gimel_weight
        description: 'How often gimel falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: hey_weight
        description: 'How often hey falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: shin_weight
        description: 'How often shin falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: eat_chance
        description: 'The chance, of 1, that a player eats a piece after their spin. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 1
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: spin_limit
        description: Stop after this many spins; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 1000000
          x-limit: true
        required: false
      - in: query
        name: time_limit_minutes
        description: Stop after this many minutes; the richest wins.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: round_limit
        description: Stop after this many rounds; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: end_at
        description: 'Play on until one is left, or stop when someone is out or, if taking turns, on the
          first gimel; the richest then wins. Classic: last_player.'
        schema:
          type: string
          enum:
          - last_player
          - first_out
          - first_gimel
          x-classic: last_player
        required: false
      - in: query
        name: seconds_per_spin
        description: 'The seconds that one throw takes. Classic: 8.'
        schema:
          type: number
          minimum: 0.1
          maximum: 600
          x-classic: 8.0
        required: false
      - in: query
        name: bad_spin_chance
        description: 'The share of throws, of 1, that do not count and are thrown again. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 0.9
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: stacks
        description: The pieces that each seat holds, in place of players and pieces.
        schema:
          type: array
          minItems: 2
          maxItems: 64
          x-position: true
          items:
            type: integer
            minimum: 0
            maximum: 64000
            description: One of them.
        required: false
        explode: true
        style: form
      - in: query
        name: turn
        description: 'The seat that spins next. Classic: 1. Taking turns only.'
        schema:
          type: integer
          minimum: 1
          maximum: 64
          x-classic: 1
          x-turns-only: true
          x-position: true
        required: false
      - in: query
        name: method
        description: auto, the default, is exact when that fits the budget and simulated otherwise.
        schema:
          type: string
          enum:
          - auto
          - exact
          - simulate
        required: false
      - in: query
        name: games
        description: Games to simulate. By default, a fixed amount of work's worth, and at most a million.
        schema:
          type: integer
          minimum: 100
          maximum: 9007199254740991
          format: int64
        required: false
      - in: query
        name: seed
        description: The seed of a simulation; 0 by default.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          format: int64
        required: false
      - in: query
        name: precision
        description: display stops once the figures are good enough to show a reader, and auto then takes
          whichever engine is cheaper. It never does more work than standard, the default. Not with games
          or target_margin.
        schema:
          type: string
          enum:
          - standard
          - display
        required: false
      - in: query
        name: target_margin
        description: Simulate just enough games for every seat's win chance to have this margin, of 1,
          or less; auto then takes whichever engine is cheaper. Not with games.
        schema:
          type: number
          minimum: 1.0e-06
          maximum: 0.05
          x-chance: true
        required: false
      - in: query
        name: vary
        description: The one field to vary; its values replace any given. Without it, the usual house
          rules are tried one by one, then dearer shins and a handicap.
        schema:
          type: string
          enum:
          - play
          - players
          - pieces
          - ante
          - shin_cost
          - nun_does
          - gimel_does
          - hey_does
          - shin_does
          - nun_amount
          - gimel_amount
          - hey_amount
          - hey_rounding
          - refill_at
          - refill
          - opening_pot
          - extra_ante
          - double_stakes_minutes
          - out_when
          - nun_weight
          - gimel_weight
          - hey_weight
          - shin_weight
          - eat_chance
          - spin_limit
          - time_limit_minutes
          - round_limit
          - end_at
          - seconds_per_spin
          - bad_spin_chance
          - turn
        required: false
        example: shin_cost
      - in: query
        name: values
        description: The values of that field, each a row. Counts take ranges, as in 2-12.
        schema:
          type: array
          minItems: 1
          maxItems: 100
          items: {}
        required: false
        explode: true
        style: form
        example:
        - 1
        - 2
        - 3
      responses:
        '200':
          description: The answer.
          headers:
            Cache-Status:
              description: Whether the answer was cached, computed, or shared with another (RFC 9211).
              schema:
                type: string
            ETag:
              description: Names this answer, for If-None-Match.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Comparison'
              example:
                rows:
                - change: shin_cost=1
                  value: '1'
                  status: ok
                  detail: null
                  method: exact
                  games: null
                  seed: null
                  mean_spins: 112.08677787161348
                  mean_spins_margin: 1.484492178548732e-10
                  median_minutes: 11.866666666666667
                  median_minutes_margin: 0.0
                  p90_minutes: 29.2
                  p90_minutes_margin: 0.0
                  first_out_median_minutes: 2.933333333333333
                  first_out_median_minutes_margin: 0.0
                  first_player_advantage: 0.025659107602688414
                  first_player_advantage_margin: 1.2319690833378284e-12
                  seat_gap: 0.047847954255504144
                  seat_gap_margin: 2.463938166675657e-12
                  variant:
                    play: turns
                    players: 3
                    pieces: 5
                    ante: 1
                    shin_cost: 1
                    hey_rounding: up
                    refill_at: 0
                    extra_ante: never
                    out_when: cannot_pay
                    nun_weight: 1.0
                    gimel_weight: 1.0
                    hey_weight: 1.0
                    shin_weight: 1.0
                    eat_chance: 0.0
                    spin_limit: null
                    time_limit_minutes: null
                    seconds_per_spin: 8.0
                    bad_spin_chance: 0.0
                    stacks: null
                    pot: null
                    out: null
                    turn: 1
                    spins_since_ante: 0
                - change: shin_cost=2
                  value: '2'
                  status: ok
                  detail: null
                  method: exact
                  games: null
                  seed: null
                  mean_spins: 47.32809634320879
                  mean_spins_margin: 2.5408193957012464e-11
                  median_minutes: 5.2
                  median_minutes_margin: 0.0
                  p90_minutes: 12.0
                  p90_minutes_margin: 0.0
                  first_out_median_minutes: 1.6
                  first_out_median_minutes_margin: 0.0
                  first_player_advantage: 0.01769800713740166
                  first_player_advantage_margin: 5.254474227193629e-13
                  seat_gap: 0.03427895726687552
                  seat_gap_margin: 1.0508948454387257e-12
                  variant:
                    play: turns
                    players: 3
                    pieces: 5
                    ante: 1
                    shin_cost: 2
                    hey_rounding: up
                    refill_at: 0
                    extra_ante: never
                    out_when: cannot_pay
                    nun_weight: 1.0
                    gimel_weight: 1.0
                    hey_weight: 1.0
                    shin_weight: 1.0
                    eat_chance: 0.0
                    spin_limit: null
                    time_limit_minutes: null
                    seconds_per_spin: 8.0
                    bad_spin_chance: 0.0
                    stacks: null
                    pot: null
                    out: null
                    turn: 1
                    spins_since_ante: 0
                - change: shin_cost=3
                  value: '3'
                  status: ok
                  detail: null
                  method: exact
                  games: null
                  seed: null
                  mean_spins: 27.23966871874727
                  mean_spins_margin: 8.308865211921493e-12
                  median_minutes: 3.066666666666667
                  median_minutes_margin: 0.0
                  p90_minutes: 6.8
                  p90_minutes_margin: 0.0
                  first_out_median_minutes: 1.0666666666666667
                  first_out_median_minutes_margin: 0.0
                  first_player_advantage: 0.01192525757724655
                  first_player_advantage_margin: 3.0242107394724087e-13
                  seat_gap: 0.02267128709430488
                  seat_gap_margin: 6.048421478944817e-13
                  variant:
                    play: turns
                    players: 3
                    pieces: 5
                    ante: 1
                    shin_cost: 3
                    hey_rounding: up
                    refill_at: 0
                    extra_ante: never
                    out_when: cannot_pay
                    nun_weight: 1.0
                    gimel_weight: 1.0
                    hey_weight: 1.0
                    shin_weight: 1.0
                    eat_chance: 0.0
                    spin_limit: null
                    time_limit_minutes: null
                    seconds_per_spin: 8.0
                    bad_spin_chance: 0.0
                    stacks: null
                    pot: null
                    out: null
                    turn: 1
                    spins_since_ante: 0
                fairest: 2
        '304':
          description: The answer named by If-None-Match still holds.
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: 'rate_limited: this client has started too many computations.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/compare.csv:
    get:
      operationId: get_compare_csv
      summary: The same rows, for a spreadsheet
      tags:
      - odds
      parameters:
      - in: query
        name: preset
        description: Rules to start from; any field given beside it wins. Classic if not given.
        schema:
          type: string
          enum:
          - classic
          - speed
          - zeilberger
          - gimel_shin
          - coin_game
        required: false
      - in: query
        name: play
        description: 'One spinner at a time, or everyone at once. Classic: turns.'
        schema:
          type: string
          enum:
          - turns
          - simultaneous
          x-classic: turns
        required: false
      - in: query
        name: players
        description: 'Seats, numbered from 1 in playing order. Classic: 4.'
        schema:
          type: integer
          minimum: 2
          maximum: 64
          x-classic: 4
        required: false
        example: 3
      - in: query
        name: pieces
        description: 'Pieces each seat holds before the opening ante. Classic: 10.'
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          x-classic: 10
        required: false
        example: 5
      - in: query
        name: ante
        description: 'Pieces that each player pays at an ante. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: shin_cost
        description: 'Pieces that a shin costs; its amount, whatever it does. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: nun_does
        description: 'What the spinner does on nun: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: nothing. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: nothing
          x-turns-only: true
        required: false
      - in: query
        name: gimel_does
        description: 'What the spinner does on gimel: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_all. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_all
          x-turns-only: true
        required: false
      - in: query
        name: hey_does
        description: 'What the spinner does on hey: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_half. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_half
          x-turns-only: true
        required: false
      - in: query
        name: shin_does
        description: 'What the spinner does on shin: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: pay. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: pay
          x-turns-only: true
        required: false
      - in: query
        name: nun_amount
        description: 'The pieces for nun, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: gimel_amount
        description: 'The pieces for gimel, if it does take, pay or everyone_pays. Classic: 1. Taking
          turns only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: hey_amount
        description: 'The pieces for hey, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: last_letter
        description: 'What the fourth letter is called in words. It changes no figure and no key. Classic:
          shin.'
        schema:
          type: string
          enum:
          - shin
          - peh
          x-classic: shin
        required: false
      - in: query
        name: hey_rounding
        description: 'Whether hey takes 4 pieces of 7, or 3. Classic: up. Taking turns only.'
        schema:
          type: string
          enum:
          - up
          - down
          x-classic: up
          x-turns-only: true
        required: false
      - in: query
        name: refill_at
        description: 'The pot is low, and an ante is due, at this many pieces or fewer. Under two antes.
          Classic: 0. Taking turns only.'
        schema:
          type: integer
          minimum: 0
          maximum: 199
          x-classic: 0
          x-turns-only: true
        required: false
      - in: query
        name: refill
        description: 'Whether a low pot calls for an ante, or may stay empty. Classic: when_low. Taking
          turns only.'
        schema:
          type: string
          enum:
          - when_low
          - never
          x-classic: when_low
          x-turns-only: true
        required: false
      - in: query
        name: opening_pot
        description: Pieces that the house puts in the pot, in place of the opening ante.
        schema:
          type: integer
          minimum: 0
          maximum: 1000
        required: false
      - in: query
        name: extra_ante
        description: 'When else an ante is due: once everyone has spun since the last one, after the last
          seat, after every spin, or from the spinner alone before their own turn. Classic: never. Taking
          turns only.'
        schema:
          type: string
          enum:
          - never
          - each_round
          - after_last_seat
          - each_spin
          - own_turn
          x-classic: never
          x-turns-only: true
        required: false
      - in: query
        name: double_stakes_minutes
        description: The ante, refill_at and every letter's amount double each time that this many minutes
          have passed.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
        required: false
      - in: query
        name: out_when
        description: 'Out only on a payment that you cannot make, or also on holding nothing. Classic:
          cannot_pay.'
        schema:
          type: string
          enum:
          - cannot_pay
          - broke
          x-classic: cannot_pay
        required: false
      - in: query
        name: nun_weight
        description: 'How often nun falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: gimel_weight
        description: 'How often gimel falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: hey_weight
        description: 'How often hey falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: shin_weight
        description: 'How often shin falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: eat_chance
        description: 'The chance, of 1, that a player eats a piece after their spin. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 1
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: spin_limit
        description: Stop after this many spins; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 1000000
          x-limit: true
        required: false
      - in: query
        name: time_limit_minutes
        description: Stop after this many minutes; the richest wins.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: round_limit
        description: Stop after this many rounds; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: end_at
        description: 'Play on until one is left, or stop when someone is out or, if taking turns, on the
          first gimel; the richest then wins. Classic: last_player.'
        schema:
          type: string
          enum:
          - last_player
          - first_out
          - first_gimel
          x-classic: last_player
        required: false
      - in: query
        name: seconds_per_spin
        description: 'The seconds that one throw takes. Classic: 8.'
        schema:
          type: number
          minimum: 0.1
          maximum: 600
          x-classic: 8.0
        required: false
      - in: query
        name: bad_spin_chance
        description: 'The share of throws, of 1, that do not count and are thrown again. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 0.9
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: stacks
        description: The pieces that each seat holds, in place of players and pieces.
        schema:
          type: array
          minItems: 2
          maxItems: 64
          x-position: true
          items:
            type: integer
            minimum: 0
            maximum: 64000
            description: One of them.
        required: false
        explode: true
        style: form
      - in: query
        name: turn
        description: 'The seat that spins next. Classic: 1. Taking turns only.'
        schema:
          type: integer
          minimum: 1
          maximum: 64
          x-classic: 1
          x-turns-only: true
          x-position: true
        required: false
      - in: query
        name: method
        description: auto, the default, is exact when that fits the budget and simulated otherwise.
        schema:
          type: string
          enum:
          - auto
          - exact
          - simulate
        required: false
      - in: query
        name: games
        description: Games to simulate. By default, a fixed amount of work's worth, and at most a million.
        schema:
          type: integer
          minimum: 100
          maximum: 9007199254740991
          format: int64
        required: false
      - in: query
        name: seed
        description: The seed of a simulation; 0 by default.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          format: int64
        required: false
      - in: query
        name: precision
        description: display stops once the figures are good enough to show a reader, and auto then takes
          whichever engine is cheaper. It never does more work than standard, the default. Not with games
          or target_margin.
        schema:
          type: string
          enum:
          - standard
          - display
        required: false
      - in: query
        name: target_margin
        description: Simulate just enough games for every seat's win chance to have this margin, of 1,
          or less; auto then takes whichever engine is cheaper. Not with games.
        schema:
          type: number
          minimum: 1.0e-06
          maximum: 0.05
          x-chance: true
        required: false
      - in: query
        name: vary
        description: The one field to vary; its values replace any given. Without it, the usual house
          rules are tried one by one, then dearer shins and a handicap.
        schema:
          type: string
          enum:
          - play
          - players
          - pieces
          - ante
          - shin_cost
          - nun_does
          - gimel_does
          - hey_does
          - shin_does
          - nun_amount
          - gimel_amount
          - hey_amount
          - hey_rounding
          - refill_at
          - refill
          - opening_pot
          - extra_ante
          - double_stakes_minutes
          - out_when
          - nun_weight
          - gimel_weight
          - hey_weight
          - shin_weight
          - eat_chance
          - spin_limit
          - time_limit_minutes
          - round_limit
          - end_at
          - seconds_per_spin
          - bad_spin_chance
          - turn
        required: false
        example: shin_cost
      - in: query
        name: values
        description: The values of that field, each a row. Counts take ranges, as in 2-12.
        schema:
          type: array
          minItems: 1
          maxItems: 100
          items: {}
        required: false
        explode: true
        style: form
        example:
        - 1
        - 2
        - 3
      responses:
        '200':
          description: The answer.
          headers:
            Cache-Status:
              description: Whether the answer was cached, computed, or shared with another (RFC 9211).
              schema:
                type: string
            ETag:
              description: Names this answer, for If-None-Match.
              schema:
                type: string
          content:
            text/csv:
              schema:
                type: string
              example: "change,value,status,detail,method,games,seed,mean_spins,mean_spins_margin,median_minutes,median_minutes_margin,p90_minutes,p90_minutes_margin,first_out_median_minutes,first_out_median_minutes_margin,first_player_advantage,first_player_advantage_margin,seat_gap,seat_gap_margin\r\
                \nshin_cost=1,1,ok,,exact,,,112.08677787161348,1.484492178548732e-10,11.866666666666667,0.0,29.2,0.0,2.933333333333333,0.0,0.025659107602688414,1.2319690833378284e-12,0.047847954255504144,2.463938166675657e-12\r\
                \nshin_cost=2,2,ok,,exact,,,47.32809634320879,2.5408193957012464e-11,5.2,0.0,12.0,0.0,1.6,0.0,0.01769800713740166,5.254474227193629e-13,0.03427895726687552,1.0508948454387257e-12\r\
                \nshin_cost=3,3,ok,,exact,,,27.23966871874727,8.308865211921493e-12,3.066666666666667,0.0,6.8,0.0,1.0666666666666667,0.0,0.01192525757724655,3.0242107394724087e-13,0.02267128709430488,6.048421478944817e-13\r\
                \n"
        '304':
          description: The answer named by If-None-Match still holds.
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: 'rate_limited: this client has started too many computations.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/luck:
    get:
      operationId: get_luck
      summary: What happens to the gelt?
      tags:
      - odds
      parameters:
      - in: query
        name: preset
        description: Rules to start from; any field given beside it wins. Classic if not given.
        schema:
          type: string
          enum:
          - classic
          - speed
          - zeilberger
          - gimel_shin
          - coin_game
        required: false
      - in: query
        name: play
        description: 'One spinner at a time, or everyone at once. Classic: turns.'
        schema:
          type: string
          enum:
          - turns
          - simultaneous
          x-classic: turns
        required: false
      - in: query
        name: players
        description: 'Seats, numbered from 1 in playing order. Classic: 4.'
        schema:
          type: integer
          minimum: 2
          maximum: 64
          x-classic: 4
        required: false
        example: 3
      - in: query
        name: pieces
        description: 'Pieces each seat holds before the opening ante. Classic: 10.'
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          x-classic: 10
        required: false
        example: 5
      - in: query
        name: ante
        description: 'Pieces that each player pays at an ante. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: shin_cost
        description: 'Pieces that a shin costs; its amount, whatever it does. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: nun_does
        description: 'What the spinner does on nun: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: nothing. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: nothing
          x-turns-only: true
        required: false
      - in: query
        name: gimel_does
        description: 'What the spinner does on gimel: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_all. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_all
          x-turns-only: true
        required: false
      - in: query
        name: hey_does
        description: 'What the spinner does on hey: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_half. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_half
          x-turns-only: true
        required: false
      - in: query
        name: shin_does
        description: 'What the spinner does on shin: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: pay. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: pay
          x-turns-only: true
        required: false
      - in: query
        name: nun_amount
        description: 'The pieces for nun, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: gimel_amount
        description: 'The pieces for gimel, if it does take, pay or everyone_pays. Classic: 1. Taking
          turns only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: hey_amount
        description: 'The pieces for hey, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: last_letter
        description: 'What the fourth letter is called in words. It changes no figure and no key. Classic:
          shin.'
        schema:
          type: string
          enum:
          - shin
          - peh
          x-classic: shin
        required: false
      - in: query
        name: hey_rounding
        description: 'Whether hey takes 4 pieces of 7, or 3. Classic: up. Taking turns only.'
        schema:
          type: string
          enum:
          - up
          - down
          x-classic: up
          x-turns-only: true
        required: false
      - in: query
        name: refill_at
        description: 'The pot is low, and an ante is due, at this many pieces or fewer. Under two antes.
          Classic: 0. Taking turns only.'
        schema:
          type: integer
          minimum: 0
          maximum: 199
          x-classic: 0
          x-turns-only: true
        required: false
      - in: query
        name: refill
        description: 'Whether a low pot calls for an ante, or may stay empty. Classic: when_low. Taking
          turns only.'
        schema:
          type: string
          enum:
          - when_low
          - never
          x-classic: when_low
          x-turns-only: true
        required: false
      - in: query
        name: opening_pot
        description: Pieces that the house puts in the pot, in place of the opening ante.
        schema:
          type: integer
          minimum: 0
          maximum: 1000
        required: false
      - in: query
        name: extra_ante
        description: 'When else an ante is due: once everyone has spun since the last one, after the last
          seat, after every spin, or from the spinner alone before their own turn. Classic: never. Taking
          turns only.'
        schema:
          type: string
          enum:
          - never
          - each_round
          - after_last_seat
          - each_spin
          - own_turn
          x-classic: never
          x-turns-only: true
        required: false
      - in: query
        name: double_stakes_minutes
        description: The ante, refill_at and every letter's amount double each time that this many minutes
          have passed.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
        required: false
      - in: query
        name: out_when
        description: 'Out only on a payment that you cannot make, or also on holding nothing. Classic:
          cannot_pay.'
        schema:
          type: string
          enum:
          - cannot_pay
          - broke
          x-classic: cannot_pay
        required: false
      - in: query
        name: nun_weight
        description: 'How often nun falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: gimel_weight
        description: 'How often gimel falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: hey_weight
        description: 'How often hey falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: shin_weight
        description: 'How often shin falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: eat_chance
        description: 'The chance, of 1, that a player eats a piece after their spin. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 1
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: spin_limit
        description: Stop after this many spins; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 1000000
          x-limit: true
        required: false
      - in: query
        name: time_limit_minutes
        description: Stop after this many minutes; the richest wins.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: round_limit
        description: Stop after this many rounds; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: end_at
        description: 'Play on until one is left, or stop when someone is out or, if taking turns, on the
          first gimel; the richest then wins. Classic: last_player.'
        schema:
          type: string
          enum:
          - last_player
          - first_out
          - first_gimel
          x-classic: last_player
        required: false
      - in: query
        name: seconds_per_spin
        description: 'The seconds that one throw takes. Classic: 8.'
        schema:
          type: number
          minimum: 0.1
          maximum: 600
          x-classic: 8.0
        required: false
      - in: query
        name: bad_spin_chance
        description: 'The share of throws, of 1, that do not count and are thrown again. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 0.9
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: stacks
        description: The pieces that each seat holds, in place of players and pieces.
        schema:
          type: array
          minItems: 2
          maxItems: 64
          x-position: true
          items:
            type: integer
            minimum: 0
            maximum: 64000
            description: One of them.
        required: false
        explode: true
        style: form
      - in: query
        name: pot
        description: Pieces in the pot of a game under way. Needs stacks.
        schema:
          type: integer
          minimum: 0
          maximum: 64000
          x-position: true
        required: false
      - in: query
        name: out
        description: The seats that have left a game under way.
        schema:
          type: array
          minItems: 0
          maxItems: 64
          x-position: true
          items:
            type: integer
            minimum: 1
            maximum: 64
            description: One of them.
        required: false
        explode: true
        style: form
      - in: query
        name: turn
        description: 'The seat that spins next. Classic: 1. Taking turns only.'
        schema:
          type: integer
          minimum: 1
          maximum: 64
          x-classic: 1
          x-turns-only: true
          x-position: true
        required: false
      - in: query
        name: spins_since_ante
        description: 'Spins since the last ante by seats still in, in a game under way; read only by each_round.
          Classic: 0. Taking turns only.'
        schema:
          type: integer
          minimum: 0
          maximum: 63
          x-classic: 0
          x-turns-only: true
          x-position: true
        required: false
      - in: query
        name: spins_played
        description: 'Spins so far in a game under way; read only by double_stakes_minutes. The stakes
          given are always the opening ones. Classic: 0.'
        schema:
          type: integer
          minimum: 0
          maximum: 1000000000
          x-classic: 0
          x-position: true
        required: false
      - in: query
        name: games
        description: Games to simulate. By default, a fixed amount of work's worth, and at most a million.
        schema:
          type: integer
          minimum: 100
          maximum: 9007199254740991
          format: int64
        required: false
        example: 1000
      - in: query
        name: seed
        description: The seed of a simulation; 0 by default.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          format: int64
        required: false
      - in: query
        name: precision
        description: display stops once the figures are good enough to show a reader, and auto then takes
          whichever engine is cheaper. It never does more work than standard, the default. Not with games
          or target_margin.
        schema:
          type: string
          enum:
          - standard
          - display
        required: false
      - in: query
        name: leader_minutes
        description: When to see who leads, for leader_win_chance; 10 by default.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
        required: false
      - in: query
        name: include
        description: margins adds those of the sd and the percentiles of waiting.
        schema:
          type: array
          minItems: 0
          maxItems: 1
          items:
            type: string
            enum:
            - margins
            description: What to add.
        required: false
        explode: true
        style: form
      responses:
        '200':
          description: The answer.
          headers:
            Cache-Status:
              description: Whether the answer was cached, computed, or shared with another (RFC 9211).
              schema:
                type: string
            ETag:
              description: Names this answer, for If-None-Match.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Luck'
              example:
                variant:
                  play: turns
                  players: 3
                  pieces: 5
                  ante: 1
                  shin_cost: 1
                  hey_rounding: up
                  refill_at: 0
                  extra_ante: never
                  out_when: cannot_pay
                  nun_weight: 1.0
                  gimel_weight: 1.0
                  hey_weight: 1.0
                  shin_weight: 1.0
                  eat_chance: 0.0
                  spin_limit: null
                  time_limit_minutes: null
                  seconds_per_spin: 8.0
                  bad_spin_chance: 0.0
                  stacks: null
                  pot: null
                  out: null
                  turn: 1
                  spins_since_ante: 0
                rules_text: Three players start with 5 pieces each. Everyone puts 1 piece in the pot.
                  Take turns to spin, starting with seat 1. Nun does nothing, gimel takes the pot, hey
                  takes half (rounded up) and shin pays 1 piece. Whenever the pot is empty, everyone puts
                  in 1 piece. You are out when you cannot pay, and the last player in wins.
                simulation:
                  games: 1000
                  seed: 0
                leader_minutes: 10.0
                faces:
                - face: nun
                  chance: 0.25
                  mean_gain:
                    value: 0.0
                    margin: 0.0
                    fraction: null
                - face: gimel
                  chance: 0.25
                  mean_gain:
                    value: 2.312488551855514
                    margin: 0.01564
                    fraction: null
                - face: hey
                  chance: 0.25
                  mean_gain:
                    value: 1.399301470588235
                    margin: 0.00994
                    fraction: null
                - face: shin
                  chance: 0.25
                  mean_gain:
                    value: -0.9663447360660572
                    margin: 0.00207
                    fraction: null
                pot:
                  mean:
                    value: 2.3164886043157535
                    margin: 0.0146
                    fraction: null
                  peak:
                    value: 5.612
                    margin: 0.07842
                    fraction: null
                seats:
                - seat: 1
                  final_pieces:
                    value: 5.475
                    margin: 0.4494
                    fraction: null
                  empty_handed_chance:
                    value: 0.635
                    margin: 0.02995732408977165
                    fraction: null
                - seat: 2
                  final_pieces:
                    value: 4.890000000000001
                    margin: 0.4378
                    fraction: null
                  empty_handed_chance:
                    value: 0.674
                    margin: 0.02918708528013326
                    fraction: null
                - seat: 3
                  final_pieces:
                    value: 4.635
                    margin: 0.4317
                    fraction: null
                  empty_handed_chance:
                    value: 0.6910000000000001
                    margin: 0.02878163301295152
                    fraction: null
                ranks:
                - rank: 1
                  final_pieces:
                    value: 15.0
                    margin: 0.0
                    fraction: null
                - rank: 2
                  final_pieces:
                    value: 0.0
                    margin: 0.0
                    fraction: null
                - rank: 3
                  final_pieces:
                    value: 0.0
                    margin: 0.0
                    fraction: null
                waiting:
                  spins:
                    mean:
                      value: 81.614
                      margin: 4.8
                      fraction: null
                    sd: 76.21779422258399
                    p10: 11
                    p25: 27
                    median: 58
                    p75: 118
                    p90: 183
                    p99: 351
                  minutes:
                    mean:
                      value: 10.881866666666667
                      margin: 0.6400000000000023
                      fraction: null
                    sd: 10.162372563011198
                    p10: 1.4666666666666666
                    p25: 3.6
                    median: 7.733333333333333
                    p75: 15.733333333333333
                    p90: 24.4
                    p99: 46.8
                someone_empty_handed_chance:
                  value: 1.0
                  margin: 0.0
                  fraction: null
                tie_chance:
                  value: 0.0
                  margin: 0.0
                  fraction: null
                comeback_chance:
                  value: 0.06803355079217169
                  margin: 0.009660318311880321
                  fraction: null
                leader_win_chance:
                  value: 0.6722319859402441
                  margin: 0.03766209029696182
                  fraction: null
                first_out_by_shin_chance:
                  value: 0.365
                  margin: 0.02995732408977165
                  fraction: null
        '304':
          description: The answer named by If-None-Match still holds.
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: 'rate_limited: this client has started too many computations.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/advice:
    get:
      operationId: get_advice
      summary: 'We have this many minutes: which rules?'
      tags:
      - odds
      parameters:
      - in: query
        name: preset
        description: Rules to start from; any field given beside it wins. Classic if not given.
        schema:
          type: string
          enum:
          - classic
          - speed
          - zeilberger
          - gimel_shin
          - coin_game
        required: false
      - in: query
        name: play
        description: 'One spinner at a time, or everyone at once. Classic: turns.'
        schema:
          type: string
          enum:
          - turns
          - simultaneous
          x-classic: turns
        required: false
      - in: query
        name: players
        description: 'Seats, numbered from 1 in playing order. Classic: 4.'
        schema:
          type: integer
          minimum: 2
          maximum: 64
          x-classic: 4
        required: false
        example: 3
      - in: query
        name: pieces
        description: 'Pieces each seat holds before the opening ante. Classic: 10.'
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          x-classic: 10
        required: false
      - in: query
        name: ante
        description: 'Pieces that each player pays at an ante. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: shin_cost
        description: 'Pieces that a shin costs; its amount, whatever it does. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: nun_does
        description: 'What the spinner does on nun: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: nothing. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: nothing
          x-turns-only: true
        required: false
      - in: query
        name: gimel_does
        description: 'What the spinner does on gimel: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_all. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_all
          x-turns-only: true
        required: false
      - in: query
        name: hey_does
        description: 'What the spinner does on hey: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_half. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_half
          x-turns-only: true
        required: false
      - in: query
        name: shin_does
        description: 'What the spinner does on shin: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: pay. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: pay
          x-turns-only: true
        required: false
      - in: query
        name: nun_amount
        description: 'The pieces for nun, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: gimel_amount
        description: 'The pieces for gimel, if it does take, pay or everyone_pays. Classic: 1. Taking
          turns only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: hey_amount
        description: 'The pieces for hey, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: last_letter
        description: 'What the fourth letter is called in words. It changes no figure and no key. Classic:
          shin.'
        schema:
          type: string
          enum:
          - shin
          - peh
          x-classic: shin
        required: false
      - in: query
        name: hey_rounding
        description: 'Whether hey takes 4 pieces of 7, or 3. Classic: up. Taking turns only.'
        schema:
          type: string
          enum:
          - up
          - down
          x-classic: up
          x-turns-only: true
        required: false
      - in: query
        name: refill_at
        description: 'The pot is low, and an ante is due, at this many pieces or fewer. Under two antes.
          Classic: 0. Taking turns only.'
        schema:
          type: integer
          minimum: 0
          maximum: 199
          x-classic: 0
          x-turns-only: true
        required: false
      - in: query
        name: refill
        description: 'Whether a low pot calls for an ante, or may stay empty. Classic: when_low. Taking
          turns only.'
        schema:
          type: string
          enum:
          - when_low
          - never
          x-classic: when_low
          x-turns-only: true
        required: false
      - in: query
        name: opening_pot
        description: Pieces that the house puts in the pot, in place of the opening ante.
        schema:
          type: integer
          minimum: 0
          maximum: 1000
        required: false
      - in: query
        name: extra_ante
        description: 'When else an ante is due: once everyone has spun since the last one, after the last
          seat, after every spin, or from the spinner alone before their own turn. Classic: never. Taking
          turns only.'
        schema:
          type: string
          enum:
          - never
          - each_round
          - after_last_seat
          - each_spin
          - own_turn
          x-classic: never
          x-turns-only: true
        required: false
      - in: query
        name: double_stakes_minutes
        description: The ante, refill_at and every letter's amount double each time that this many minutes
          have passed.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
        required: false
      - in: query
        name: out_when
        description: 'Out only on a payment that you cannot make, or also on holding nothing. Classic:
          cannot_pay.'
        schema:
          type: string
          enum:
          - cannot_pay
          - broke
          x-classic: cannot_pay
        required: false
      - in: query
        name: nun_weight
        description: 'How often nun falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: gimel_weight
        description: 'How often gimel falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: hey_weight
        description: 'How often hey falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: shin_weight
        description: 'How often shin falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: eat_chance
        description: 'The chance, of 1, that a player eats a piece after their spin. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 1
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: spin_limit
        description: Stop after this many spins; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 1000000
          x-limit: true
        required: false
      - in: query
        name: time_limit_minutes
        description: Stop after this many minutes; the richest wins.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: round_limit
        description: Stop after this many rounds; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: end_at
        description: 'Play on until one is left, or stop when someone is out or, if taking turns, on the
          first gimel; the richest then wins. Classic: last_player.'
        schema:
          type: string
          enum:
          - last_player
          - first_out
          - first_gimel
          x-classic: last_player
        required: false
      - in: query
        name: seconds_per_spin
        description: 'The seconds that one throw takes. Classic: 8.'
        schema:
          type: number
          minimum: 0.1
          maximum: 600
          x-classic: 8.0
        required: false
      - in: query
        name: bad_spin_chance
        description: 'The share of throws, of 1, that do not count and are thrown again. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 0.9
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: seed
        description: The seed of a simulation; 0 by default.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          format: int64
        required: false
      - in: query
        name: minutes
        description: The minutes that you have.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
        required: true
        example: 10
      - in: query
        name: min_finish_chance
        description: The least chance, of 1, of finishing in time; 0.9 by default.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 1
          x-chance: true
        required: false
      - in: query
        name: max_total_pieces
        description: The pieces that there are, any opening_pot included.
        schema:
          type: integer
          minimum: 1
          maximum: 64000
        required: false
      - in: query
        name: dreidels
        description: The dreidels that you have; 1 by default.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: include
        description: rising_stakes also offers a game in which the stakes double every few minutes.
        schema:
          type: array
          minItems: 0
          maxItems: 1
          items:
            type: string
            enum:
            - rising_stakes
            description: What to add.
        required: false
        explode: true
        style: form
      responses:
        '200':
          description: The answer.
          headers:
            Cache-Status:
              description: Whether the answer was cached, computed, or shared with another (RFC 9211).
              schema:
                type: string
            ETag:
              description: Names this answer, for If-None-Match.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Advice'
              example:
                assumptions:
                  players: 3
                  minutes: 10.0
                  min_finish_chance: 0.9
                  max_total_pieces: null
                  dreidels: 1
                  seconds_per_spin: 8.0
                  bad_spin_chance: 0.0
                  fixed: []
                summary: 'From the rules tried, here are 2 ways to play that end within 10 minutes at
                  least 90% of the time. A timer always does. Rising stakes fit: 15 pieces each, and the
                  stakes double every 2 minutes. For that option, add include=rising_stakes. With 3 dreidels,
                  one each, Speed Dreidel would fit.'
                options:
                - kind: timer
                  variant:
                    play: turns
                    players: 3
                    pieces: 10
                    ante: 1
                    shin_cost: 1
                    hey_rounding: up
                    refill_at: 0
                    extra_ante: never
                    out_when: cannot_pay
                    nun_weight: 1.0
                    gimel_weight: 1.0
                    hey_weight: 1.0
                    shin_weight: 1.0
                    eat_chance: 0.0
                    spin_limit: null
                    time_limit_minutes: 10.0
                    seconds_per_spin: 8.0
                    bad_spin_chance: 0.0
                    stacks: null
                    pot: null
                    out: null
                    turn: 1
                    spins_since_ante: 0
                  rules_text: Three players start with 10 pieces each. Everyone puts 1 piece in the pot.
                    Take turns to spin, starting with seat 1. Nun does nothing, gimel takes the pot, hey
                    takes half (rounded up) and shin pays 1 piece. Whenever the pot is empty, everyone
                    puts in 1 piece. You are out when you cannot pay, and the last player in wins. After
                    10 minutes, play stops and whoever holds the most wins. If there is a tie, those tied
                    all spin, again and again, until just one throws gimel.
                  finish_chance: 1.0
                  finish_chance_margin: 0.0
                  finish_chance_if_slow: 1.0
                  method: exact
                  games: null
                  seed: null
                  mean_spins: 74.84808658296156
                  mean_spins_margin: 2.3962614615002995e-10
                  median_spins: 75
                  mean_minutes: 9.979744877728207
                  median_minutes: 10.0
                  p90_minutes: 10.0
                  first_out_median_minutes: 10.0
                  first_player_advantage: 0.008516548966734094
                  seat_gap: 0.014477198200430696
                  win_chance_margin: 3.2012969969879123e-12
                - kind: dearer_shin
                  variant:
                    play: turns
                    players: 3
                    pieces: 7
                    ante: 1
                    shin_cost: 4
                    hey_rounding: up
                    refill_at: 0
                    extra_ante: never
                    out_when: cannot_pay
                    nun_weight: 1.0
                    gimel_weight: 1.0
                    hey_weight: 1.0
                    shin_weight: 1.0
                    eat_chance: 0.0
                    spin_limit: null
                    time_limit_minutes: null
                    seconds_per_spin: 8.0
                    bad_spin_chance: 0.0
                    stacks: null
                    pot: null
                    out: null
                    turn: 1
                    spins_since_ante: 0
                  rules_text: Three players start with 7 pieces each. Everyone puts 1 piece in the pot.
                    Take turns to spin, starting with seat 1. Nun does nothing, gimel takes the pot, hey
                    takes half (rounded up) and shin pays 4 pieces. Whenever the pot is empty, everyone
                    puts in 1 piece. You are out when you cannot pay, and the last player in wins.
                  finish_chance: 0.9511790289138499
                  finish_chance_margin: 1.0e-06
                  finish_chance_if_slow: 0.8305643162643476
                  method: exact
                  games: null
                  seed: null
                  mean_spins: 33.03334657783166
                  mean_spins_margin: 1.2207894996402422e-11
                  median_spins: 28
                  mean_minutes: 4.404446210377555
                  median_minutes: 3.7333333333333334
                  p90_minutes: 8.133333333333333
                  first_out_median_minutes: 1.3333333333333333
                  first_player_advantage: 0.0007756097983869226
                  seat_gap: 0.0031025136045997326
                  win_chance_margin: 3.594089431212198e-13
                - kind: extra_ante
                  variant:
                    play: turns
                    players: 3
                    pieces: 9
                    ante: 1
                    shin_cost: 1
                    hey_rounding: up
                    refill_at: 0
                    extra_ante: each_spin
                    out_when: cannot_pay
                    nun_weight: 1.0
                    gimel_weight: 1.0
                    hey_weight: 1.0
                    shin_weight: 1.0
                    eat_chance: 0.0
                    spin_limit: null
                    time_limit_minutes: null
                    seconds_per_spin: 8.0
                    bad_spin_chance: 0.0
                    stacks: null
                    pot: null
                    out: null
                    turn: 1
                    spins_since_ante: 0
                  rules_text: Three players start with 9 pieces each. Everyone puts 1 piece in the pot.
                    Take turns to spin, starting with seat 1. Nun does nothing, gimel takes the pot, hey
                    takes half (rounded up) and shin pays 1 piece. After every spin, everyone puts in
                    1 piece. You are out when you cannot pay, and the last player in wins.
                  finish_chance: 0.9361833388497961
                  finish_chance_margin: 1.0e-06
                  finish_chance_if_slow: 0.8249408352665979
                  method: exact
                  games: null
                  seed: null
                  mean_spins: 32.18605087436308
                  mean_spins_margin: 1.2603899718607642e-11
                  median_spins: 25
                  mean_minutes: 4.2914734499150775
                  median_minutes: 3.3333333333333335
                  p90_minutes: 8.533333333333333
                  first_out_median_minutes: 1.3333333333333333
                  first_player_advantage: 0.014395770616594028
                  seat_gap: 0.03441758425926056
                  win_chance_margin: 3.501902085743877e-13
        '304':
          description: The answer named by If-None-Match still holds.
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: 'rate_limited: this client has started too many computations.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/party:
    get:
      operationId: get_party
      summary: 'Many tables and one evening: what is the plan?'
      tags:
      - odds
      parameters:
      - in: query
        name: preset
        description: Rules to start from; any field given beside it wins. Classic if not given.
        schema:
          type: string
          enum:
          - classic
          - speed
          - zeilberger
          - gimel_shin
          - coin_game
        required: false
      - in: query
        name: play
        description: 'One spinner at a time, or everyone at once. Classic: turns.'
        schema:
          type: string
          enum:
          - turns
          - simultaneous
          x-classic: turns
        required: false
      - in: query
        name: pieces
        description: 'Pieces each seat holds before the opening ante. Classic: 10.'
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          x-classic: 10
        required: false
      - in: query
        name: ante
        description: 'Pieces that each player pays at an ante. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: shin_cost
        description: 'Pieces that a shin costs; its amount, whatever it does. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: nun_does
        description: 'What the spinner does on nun: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: nothing. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: nothing
          x-turns-only: true
        required: false
      - in: query
        name: gimel_does
        description: 'What the spinner does on gimel: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_all. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_all
          x-turns-only: true
        required: false
      - in: query
        name: hey_does
        description: 'What the spinner does on hey: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_half. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_half
          x-turns-only: true
        required: false
      - in: query
        name: shin_does
        description: 'What the spinner does on shin: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: pay. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: pay
          x-turns-only: true
        required: false
      - in: query
        name: nun_amount
        description: 'The pieces for nun, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: gimel_amount
        description: 'The pieces for gimel, if it does take, pay or everyone_pays. Classic: 1. Taking
          turns only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: hey_amount
        description: 'The pieces for hey, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: last_letter
        description: 'What the fourth letter is called in words. It changes no figure and no key. Classic:
          shin.'
        schema:
          type: string
          enum:
          - shin
          - peh
          x-classic: shin
        required: false
      - in: query
        name: hey_rounding
        description: 'Whether hey takes 4 pieces of 7, or 3. Classic: up. Taking turns only.'
        schema:
          type: string
          enum:
          - up
          - down
          x-classic: up
          x-turns-only: true
        required: false
      - in: query
        name: refill_at
        description: 'The pot is low, and an ante is due, at this many pieces or fewer. Under two antes.
          Classic: 0. Taking turns only.'
        schema:
          type: integer
          minimum: 0
          maximum: 199
          x-classic: 0
          x-turns-only: true
        required: false
      - in: query
        name: refill
        description: 'Whether a low pot calls for an ante, or may stay empty. Classic: when_low. Taking
          turns only.'
        schema:
          type: string
          enum:
          - when_low
          - never
          x-classic: when_low
          x-turns-only: true
        required: false
      - in: query
        name: opening_pot
        description: Pieces that the house puts in the pot, in place of the opening ante.
        schema:
          type: integer
          minimum: 0
          maximum: 1000
        required: false
      - in: query
        name: extra_ante
        description: 'When else an ante is due: once everyone has spun since the last one, after the last
          seat, after every spin, or from the spinner alone before their own turn. Classic: never. Taking
          turns only.'
        schema:
          type: string
          enum:
          - never
          - each_round
          - after_last_seat
          - each_spin
          - own_turn
          x-classic: never
          x-turns-only: true
        required: false
      - in: query
        name: double_stakes_minutes
        description: The ante, refill_at and every letter's amount double each time that this many minutes
          have passed.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
        required: false
      - in: query
        name: out_when
        description: 'Out only on a payment that you cannot make, or also on holding nothing. Classic:
          cannot_pay.'
        schema:
          type: string
          enum:
          - cannot_pay
          - broke
          x-classic: cannot_pay
        required: false
      - in: query
        name: nun_weight
        description: 'How often nun falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: gimel_weight
        description: 'How often gimel falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: hey_weight
        description: 'How often hey falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: shin_weight
        description: 'How often shin falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: eat_chance
        description: 'The chance, of 1, that a player eats a piece after their spin. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 1
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: spin_limit
        description: Stop after this many spins; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 1000000
          x-limit: true
        required: false
      - in: query
        name: time_limit_minutes
        description: Stop after this many minutes; the richest wins.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: round_limit
        description: Stop after this many rounds; the richest wins.
        schema:
          type: integer
          minimum: 1
          maximum: 10000
          x-limit: true
        required: false
      - in: query
        name: end_at
        description: 'Play on until one is left, or stop when someone is out or, if taking turns, on the
          first gimel; the richest then wins. Classic: last_player.'
        schema:
          type: string
          enum:
          - last_player
          - first_out
          - first_gimel
          x-classic: last_player
        required: false
      - in: query
        name: seconds_per_spin
        description: 'The seconds that one throw takes. Classic: 8.'
        schema:
          type: number
          minimum: 0.1
          maximum: 600
          x-classic: 8.0
        required: false
      - in: query
        name: bad_spin_chance
        description: 'The share of throws, of 1, that do not count and are thrown again. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 0.9
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: seed
        description: The seed of a simulation; 0 by default.
        schema:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          format: int64
        required: false
      - in: query
        name: minutes
        description: The minutes that you have.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 10000
        required: true
        example: 30
      - in: query
        name: min_finish_chance
        description: The least chance, of 1, of finishing in time; 0.9 by default.
        schema:
          type: number
          exclusiveMinimum: 0
          maximum: 1
          x-chance: true
        required: false
      - in: query
        name: max_total_pieces
        description: The pieces that there are, any opening_pot included.
        schema:
          type: integer
          minimum: 1
          maximum: 64000
        required: false
      - in: query
        name: people
        description: Everyone who plays.
        schema:
          type: integer
          minimum: 3
          maximum: 500
        required: true
        example: 8
      - in: query
        name: table_size
        description: The most at a table; 6 by default. A final may seat up to 10.
        schema:
          type: integer
          minimum: 3
          maximum: 12
        required: false
      - in: query
        name: dreidels
        description: The dreidels that you have; enough by default.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: final
        description: Whether the winners play on until one is left; true by default.
        schema:
          type: boolean
        required: false
      - in: query
        name: changeover_minutes
        description: The minutes between two stages, to settle ties and change seats; 2 by default.
        schema:
          type: number
          minimum: 0
          maximum: 10000
        required: false
      responses:
        '200':
          description: The answer.
          headers:
            Cache-Status:
              description: Whether the answer was cached, computed, or shared with another (RFC 9211).
              schema:
                type: string
            ETag:
              description: Names this answer, for If-None-Match.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Party'
              example:
                summary: 8 people play for 22 minutes at 2 tables of 4. The 2 winners play a final of
                  6 minutes. With the rising stakes plan, the whole evening ends on time at least 99%
                  of the time. On timers, it always does. Draw lots for the seats, since their chances
                  differ.
                plans:
                - kind: rising_stakes
                  total_pieces: 150
                  dreidels: 2
                  finish_chance:
                    value: 0.9959154143894074
                    margin: 0.0008433271338584847
                    fraction: null
                  tie_chance:
                    value: 0.0
                    margin: 0.0
                    fraction: null
                  stages:
                  - minutes: 22.0
                    tables:
                    - count: 2
                      variant:
                        play: turns
                        players: 4
                        pieces: 15
                        ante: 1
                        shin_cost: 1
                        hey_rounding: up
                        refill_at: 0
                        extra_ante: never
                        double_stakes_minutes: 5.0
                        out_when: cannot_pay
                        nun_weight: 1.0
                        gimel_weight: 1.0
                        hey_weight: 1.0
                        shin_weight: 1.0
                        eat_chance: 0.0
                        spin_limit: null
                        time_limit_minutes: null
                        seconds_per_spin: 8.0
                        bad_spin_chance: 0.0
                        stacks: null
                        pot: null
                        out: null
                        turn: 1
                        spins_since_ante: 0
                      rules_text: Four players start with 15 pieces each. Everyone puts 1 piece in the
                        pot. Take turns to spin, starting with seat 1. Nun does nothing, gimel takes the
                        pot, hey takes half (rounded up) and shin pays 1 piece. Whenever the pot is empty,
                        everyone puts in 1 piece. Every 5 minutes, the ante and the shin double. You are
                        out when you cannot pay, and the last player in wins.
                      finish_chance:
                        value: 0.9980454545454546
                        margin: 0.0004221560028361195
                        fraction: null
                      seat_gap:
                        value: 0.0158485
                        margin: 0.0009537
                        fraction: null
                      first_out_median_minutes: 8.8
                  - minutes: 6.0
                    tables:
                    - count: 1
                      variant:
                        play: turns
                        players: 2
                        pieces: 15
                        ante: 1
                        shin_cost: 1
                        hey_rounding: up
                        refill_at: 0
                        extra_ante: never
                        double_stakes_minutes: 1.0
                        out_when: cannot_pay
                        nun_weight: 1.0
                        gimel_weight: 1.0
                        hey_weight: 1.0
                        shin_weight: 1.0
                        eat_chance: 0.0
                        spin_limit: null
                        time_limit_minutes: null
                        seconds_per_spin: 8.0
                        bad_spin_chance: 0.0
                        stacks: null
                        pot: null
                        out: null
                        turn: 1
                        spins_since_ante: 0
                      rules_text: Two players start with 15 pieces each. Everyone puts 1 piece in the
                        pot. Take turns to spin, starting with seat 1. Nun does nothing, gimel takes the
                        pot, hey takes half (rounded up) and shin pays 1 piece. Whenever the pot is empty,
                        everyone puts in 1 piece. Every minute, the ante and the shin double. You are
                        out when you cannot pay, and the last player in wins.
                      finish_chance:
                        value: 0.9998199820316742
                        margin: 1.0e-06
                        fraction: null
                      seat_gap:
                        value: 0.008216506259996592
                        margin: 4.568887805060669e-13
                        fraction: null
                      first_out_median_minutes: 3.2
                - kind: timer
                  total_pieces: 140
                  dreidels: 2
                  finish_chance:
                    value: 1.0
                    margin: 0.0
                    fraction: null
                  tie_chance:
                    value: 0.11981830729785092
                    margin: 0.0022167275898343775
                    fraction: null
                  stages:
                  - minutes: 22.0
                    tables:
                    - count: 2
                      variant:
                        play: turns
                        players: 4
                        pieces: 15
                        ante: 1
                        shin_cost: 1
                        hey_rounding: up
                        refill_at: 0
                        extra_ante: never
                        out_when: cannot_pay
                        nun_weight: 1.0
                        gimel_weight: 1.0
                        hey_weight: 1.0
                        shin_weight: 1.0
                        eat_chance: 0.0
                        spin_limit: null
                        time_limit_minutes: 22.0
                        seconds_per_spin: 8.0
                        bad_spin_chance: 0.0
                        stacks: null
                        pot: null
                        out: null
                        turn: 1
                        spins_since_ante: 0
                      rules_text: Four players start with 15 pieces each. Everyone puts 1 piece in the
                        pot. Take turns to spin, starting with seat 1. Nun does nothing, gimel takes the
                        pot, hey takes half (rounded up) and shin pays 1 piece. Whenever the pot is empty,
                        everyone puts in 1 piece. You are out when you cannot pay, and the last player
                        in wins. After 22 minutes, play stops and whoever holds the most wins. If there
                        is a tie, those tied all spin, again and again, until just one throws gimel.
                      finish_chance:
                        value: 1.0
                        margin: 0.0
                        fraction: null
                      seat_gap:
                        value: 0.030647
                        margin: 0.002387
                        fraction: null
                      first_out_median_minutes: 19.2
                  - minutes: 6.0
                    tables:
                    - count: 1
                      variant:
                        play: turns
                        players: 2
                        pieces: 10
                        ante: 1
                        shin_cost: 1
                        hey_rounding: up
                        refill_at: 0
                        extra_ante: never
                        out_when: cannot_pay
                        nun_weight: 1.0
                        gimel_weight: 1.0
                        hey_weight: 1.0
                        shin_weight: 1.0
                        eat_chance: 0.0
                        spin_limit: null
                        time_limit_minutes: 6.0
                        seconds_per_spin: 8.0
                        bad_spin_chance: 0.0
                        stacks: null
                        pot: null
                        out: null
                        turn: 1
                        spins_since_ante: 0
                      rules_text: Two players start with 10 pieces each. Everyone puts 1 piece in the
                        pot. Take turns to spin, starting with seat 1. Nun does nothing, gimel takes the
                        pot, hey takes half (rounded up) and shin pays 1 piece. Whenever the pot is empty,
                        everyone puts in 1 piece. You are out when you cannot pay, and the last player
                        in wins. After 6 minutes, play stops and whoever holds the most wins. If there
                        is a tie, those tied all spin, again and again, until just one throws gimel.
                      finish_chance:
                        value: 1.0
                        margin: 0.0
                        fraction: null
                      seat_gap:
                        value: 0.043437855164500994
                        margin: 1.0988365607365267e-12
                        fraction: null
                      first_out_median_minutes: 6.0
        '304':
          description: The answer named by If-None-Match still holds.
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: 'rate_limited: this client has started too many computations.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/replay:
    post:
      operationId: post_replay
      summary: Who was lucky?
      tags:
      - odds
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReplayRequest'
            example:
              players: 2
              pieces: 2
              faces:
              - shin
              - gimel
      responses:
        '200':
          description: The answer.
          headers:
            Cache-Status:
              description: Whether the answer was cached, computed, or shared with another (RFC 9211).
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
              example:
                method: exact
                simulation: null
                margin: 7.058367602298851e-14
                steps:
                - spin: 0
                  position:
                    play: turns
                    players: null
                    pieces: null
                    ante: 1
                    shin_cost: 1
                    hey_rounding: up
                    refill_at: 0
                    extra_ante: never
                    out_when: cannot_pay
                    nun_weight: 1.0
                    gimel_weight: 1.0
                    hey_weight: 1.0
                    shin_weight: 1.0
                    eat_chance: 0.0
                    spin_limit: null
                    time_limit_minutes: null
                    seconds_per_spin: 8.0
                    bad_spin_chance: 0.0
                    stacks:
                    - 1
                    - 1
                    pot: 2
                    out: []
                    turn: 1
                    spins_since_ante: 0
                  win_chances:
                  - 0.5283007542866289
                  - 0.47169924571337113
                - spin: 1
                  position:
                    play: turns
                    players: null
                    pieces: null
                    ante: 1
                    shin_cost: 1
                    hey_rounding: up
                    refill_at: 0
                    extra_ante: never
                    out_when: cannot_pay
                    nun_weight: 1.0
                    gimel_weight: 1.0
                    hey_weight: 1.0
                    shin_weight: 1.0
                    eat_chance: 0.0
                    spin_limit: null
                    time_limit_minutes: null
                    seconds_per_spin: 8.0
                    bad_spin_chance: 0.0
                    stacks:
                    - 0
                    - 1
                    pot: 3
                    out: []
                    turn: 2
                    spins_since_ante: 0
                  win_chances:
                  - 0.2703427302374903
                  - 0.7296572697625098
                - spin: 2
                  position:
                    play: turns
                    players: null
                    pieces: null
                    ante: 1
                    shin_cost: 1
                    hey_rounding: up
                    refill_at: 0
                    extra_ante: never
                    out_when: cannot_pay
                    nun_weight: 1.0
                    gimel_weight: 1.0
                    hey_weight: 1.0
                    shin_weight: 1.0
                    eat_chance: 0.0
                    spin_limit: null
                    time_limit_minutes: null
                    seconds_per_spin: 8.0
                    bad_spin_chance: 0.0
                    stacks:
                    - 0
                    - 3
                    pot: 1
                    out:
                    - 1
                    turn: 2
                    spins_since_ante: 0
                  win_chances:
                  - 0.0
                  - 1.0
                winner: 2
                biggest_swing:
                  spin: 2
                  seat: 2
                  change: 0.2703427302374902
                own_spin_luck:
                - -0.25795802404913865
                - 0.2703427302374902
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: 'body_too_large: the body is over 64 KiB, or 1 MiB for /v1/live and /v1/tallies.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: 'rate_limited: this client has started too many computations.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/dreidel-check:
    get:
      operationId: check_dreidel
      summary: Is my dreidel fair?
      tags:
      - odds
      parameters:
      - in: query
        name: nun_count
        description: Spins that fell on nun. Give all four counts, or faces.
        schema:
          type: integer
          minimum: 0
          maximum: 1000000
        required: false
        example: 302
      - in: query
        name: gimel_count
        description: Spins that fell on gimel. Give all four counts, or faces.
        schema:
          type: integer
          minimum: 0
          maximum: 1000000
        required: false
        example: 109
      - in: query
        name: hey_count
        description: Spins that fell on hey. Give all four counts, or faces.
        schema:
          type: integer
          minimum: 0
          maximum: 1000000
        required: false
        example: 255
      - in: query
        name: shin_count
        description: Spins that fell on shin. Give all four counts, or faces.
        schema:
          type: integer
          minimum: 0
          maximum: 1000000
        required: false
        example: 134
      - in: query
        name: faces
        description: 'The faces as they fell, in place of the counts. One string will do too: `nun gimel
          hey`, or `NGH`.'
        schema:
          type: array
          minItems: 0
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: alpha
        description: The chance, of 1, of wrongly calling a fair dreidel biased; 0.05 by default.
        schema:
          type: number
          minimum: 1.0e-09
          maximum: 0.5
          x-chance: true
        required: false
      - in: query
        name: sequential
        description: 'For a tally that is checked again as it grows: alpha then holds for all the checks
          together, however many they are. It takes more spins to find a bias.'
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: The answer.
          headers:
            Cache-Status:
              description: Whether the answer was cached, computed, or shared with another (RFC 9211).
              schema:
                type: string
            ETag:
              description: Names this answer, for If-None-Match.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DreidelCheck'
              example:
                spins: 800
                faces:
                - face: nun
                  count: 302
                  expected: 200.0
                  share: 0.3775
                  low: 0.34378785081295715
                  high: 0.4121185478811122
                - face: gimel
                  count: 109
                  expected: 200.0
                  share: 0.13625
                  low: 0.11322834350223936
                  high: 0.16198913494774217
                - face: hey
                  count: 255
                  expected: 200.0
                  share: 0.31875
                  low: 0.2865523019448761
                  high: 0.35229006919557465
                - face: shin
                  count: 134
                  expected: 200.0
                  share: 0.1675
                  low: 0.14226216951070803
                  high: 0.19521525646659407
                chi_square: 130.33
                p_value: 4.591526378681068e-28
                test: chi_square
                verdict: biased
                weights:
                  nun_weight: 303
                  gimel_weight: 110
                  hey_weight: 256
                  shin_weight: 135
        '304':
          description: The answer named by If-None-Match still holds.
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: 'rate_limited: this client has started too many computations.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/tallies:
    post:
      operationId: post_tallies
      summary: 'A sheet of dreidels: which are biased?'
      tags:
      - odds
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TalliesRequest'
            example:
              sheet: 'name,nun,gimel,hey,shin

                wooden,302,109,255,134

                clay,52,47,55,46

                '
        description: JSON, or the sheet alone as text/csv, with any other field in the query.
      parameters:
      - in: query
        name: alpha
        description: The chance, of 1, of wrongly calling any fair dreidel on the sheet biased; 0.05 by
          default.
        schema:
          type: number
          minimum: 1.0e-09
          maximum: 0.5
          x-chance: true
        required: false
      responses:
        '200':
          description: The answer.
          headers:
            Cache-Status:
              description: Whether the answer was cached, computed, or shared with another (RFC 9211).
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tallies'
              example:
                summary: 'Of 2 dreidels, 1 is biased: wooden. The verdicts allow for making 2 tests. Taken
                  together, their 1,000 spins are uneven: nun fell 354 times in 1,000 spins, where a fair
                  dreidel gives about 250. The dreidels differ from one another by more than luck explains.
                  It takes about 240 spins of each to have an 80% chance of catching a dreidel that falls
                  on one letter 35% of the time; these had 200 to 800.'
                dreidels:
                - name: wooden
                  counts:
                    nun: 302
                    gimel: 109
                    hey: 255
                    shin: 134
                  p_value: 4.591526378681068e-28
                  adjusted_p_value: 9.183052757362135e-28
                  verdict: biased
                  weights:
                    nun_weight: 303
                    gimel_weight: 110
                    hey_weight: 256
                    shin_weight: 135
                - name: clay
                  counts:
                    nun: 52
                    gimel: 47
                    hey: 55
                    shin: 46
                  p_value: 0.781904224338631
                  adjusted_p_value: 0.781904224338631
                  verdict: no_evidence_of_bias
                  weights:
                    nun_weight: 53
                    gimel_weight: 48
                    hey_weight: 56
                    shin_weight: 47
                pooled:
                  spins: 1000
                  faces:
                  - face: nun
                    count: 354
                    expected: 250.0
                    share: 0.354
                    low: 0.3243276525183979
                    high: 0.3845349797346844
                  - face: gimel
                    count: 156
                    expected: 250.0
                    share: 0.156
                    low: 0.13404912388864829
                    high: 0.17999718498879574
                  - face: hey
                    count: 310
                    expected: 250.0
                    share: 0.31
                    low: 0.28142959036337434
                    high: 0.3396938310373202
                  - face: shin
                    count: 180
                    expected: 250.0
                    share: 0.18
                    low: 0.1566581016711725
                    high: 0.20524249402778658
                  chi_square: 112.608
                  p_value: 3.0131084414352613e-24
                  test: chi_square
                  verdict: biased
                  weights:
                    nun_weight: 355
                    gimel_weight: 157
                    hey_weight: 311
                    shin_weight: 181
                alike_p_value: 0.00012140354409025929
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: 'body_too_large: the body is over 64 KiB, or 1 MiB for /v1/live and /v1/tallies.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: 'rate_limited: this client has started too many computations.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/formula:
    get:
      operationId: get_formula
      summary: Closed forms for two players
      tags:
      - odds
      parameters:
      - in: query
        name: preset
        description: Rules to start from; any field given beside it wins. Classic if not given.
        schema:
          type: string
          enum:
          - classic
          - speed
          - zeilberger
          - gimel_shin
          - coin_game
        required: false
        example: zeilberger
      - in: query
        name: play
        description: 'One spinner at a time, or everyone at once. Classic: turns.'
        schema:
          type: string
          enum:
          - turns
          - simultaneous
          x-classic: turns
        required: false
      - in: query
        name: players
        description: 'Seats, numbered from 1 in playing order. Classic: 4.'
        schema:
          type: integer
          minimum: 2
          maximum: 64
          x-classic: 4
        required: false
      - in: query
        name: pieces
        description: 'Pieces each seat holds before the opening ante. Classic: 10.'
        schema:
          type: integer
          minimum: 1
          maximum: 1000
          x-classic: 10
        required: false
      - in: query
        name: ante
        description: 'Pieces that each player pays at an ante. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: shin_cost
        description: 'Pieces that a shin costs; its amount, whatever it does. Classic: 1.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
        required: false
      - in: query
        name: nun_does
        description: 'What the spinner does on nun: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: nothing. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: nothing
          x-turns-only: true
        required: false
      - in: query
        name: gimel_does
        description: 'What the spinner does on gimel: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_all. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_all
          x-turns-only: true
        required: false
      - in: query
        name: hey_does
        description: 'What the spinner does on hey: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: take_half. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: take_half
          x-turns-only: true
        required: false
      - in: query
        name: shin_does
        description: 'What the spinner does on shin: nothing; take the pot, half of it, or the letter''s
          amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone pay
          the amount. Classic: pay. Taking turns only.'
        schema:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          x-classic: pay
          x-turns-only: true
        required: false
      - in: query
        name: nun_amount
        description: 'The pieces for nun, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: gimel_amount
        description: 'The pieces for gimel, if it does take, pay or everyone_pays. Classic: 1. Taking
          turns only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: hey_amount
        description: 'The pieces for hey, if it does take, pay or everyone_pays. Classic: 1. Taking turns
          only.'
        schema:
          type: integer
          minimum: 1
          maximum: 100
          x-classic: 1
          x-turns-only: true
        required: false
      - in: query
        name: last_letter
        description: 'What the fourth letter is called in words. It changes no figure and no key. Classic:
          shin.'
        schema:
          type: string
          enum:
          - shin
          - peh
          x-classic: shin
        required: false
      - in: query
        name: hey_rounding
        description: 'Whether hey takes 4 pieces of 7, or 3. Classic: up. Taking turns only.'
        schema:
          type: string
          enum:
          - up
          - down
          x-classic: up
          x-turns-only: true
        required: false
      - in: query
        name: refill_at
        description: 'The pot is low, and an ante is due, at this many pieces or fewer. Under two antes.
          Classic: 0. Taking turns only.'
        schema:
          type: integer
          minimum: 0
          maximum: 199
          x-classic: 0
          x-turns-only: true
        required: false
      - in: query
        name: refill
        description: 'Whether a low pot calls for an ante, or may stay empty. Classic: when_low. Taking
          turns only.'
        schema:
          type: string
          enum:
          - when_low
          - never
          x-classic: when_low
          x-turns-only: true
        required: false
      - in: query
        name: opening_pot
        description: Pieces that the house puts in the pot, in place of the opening ante.
        schema:
          type: integer
          minimum: 0
          maximum: 1000
        required: false
      - in: query
        name: extra_ante
        description: 'When else an ante is due: once everyone has spun since the last one, after the last
          seat, after every spin, or from the spinner alone before their own turn. Classic: never. Taking
          turns only.'
        schema:
          type: string
          enum:
          - never
          - each_round
          - after_last_seat
          - each_spin
          - own_turn
          x-classic: never
          x-turns-only: true
        required: false
      - in: query
        name: out_when
        description: 'Out only on a payment that you cannot make, or also on holding nothing. Classic:
          cannot_pay.'
        schema:
          type: string
          enum:
          - cannot_pay
          - broke
          x-classic: cannot_pay
        required: false
      - in: query
        name: nun_weight
        description: 'How often nun falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: gimel_weight
        description: 'How often gimel falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: hey_weight
        description: 'How often hey falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: shin_weight
        description: 'How often shin falls, in any unit: its chance is this over the sum of the weights.
          Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
        schema:
          type: number
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        required: false
      - in: query
        name: eat_chance
        description: 'The chance, of 1, that a player eats a piece after their spin. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 1
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: seconds_per_spin
        description: 'The seconds that one throw takes. Classic: 8.'
        schema:
          type: number
          minimum: 0.1
          maximum: 600
          x-classic: 8.0
        required: false
      - in: query
        name: bad_spin_chance
        description: 'The share of throws, of 1, that do not count and are thrown again. Classic: 0.'
        schema:
          type: number
          minimum: 0
          maximum: 0.9
          x-chance: true
          x-classic: 0.0
        required: false
      - in: query
        name: pot
        description: Pieces in the pot; two antes by default. Needs a and b.
        schema:
          type: integer
          minimum: 0
          maximum: 100
        required: false
      - in: query
        name: a
        description: Pieces that the next spinner holds, after the ante. Needs b.
        schema:
          type: integer
          minimum: 0
          maximum: 1000000
        required: false
        example: 35
      - in: query
        name: b
        description: Pieces that the other player holds, after the ante. Needs a.
        schema:
          type: integer
          minimum: 0
          maximum: 1000000
        required: false
        example: 22
      responses:
        '200':
          description: The answer.
          headers:
            Cache-Status:
              description: Whether the answer was cached, computed, or shared with another (RFC 9211).
              schema:
                type: string
            ETag:
              description: Names this answer, for If-None-Match.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Formula'
              example:
                a: 35
                pot: 2
                b: 22
                published:
                  coefficients:
                    ab: 2.2181415186261817
                    a: -1.097096670334059
                    b: -0.4470795446435881
                    constant: 2.8388078373423187
                  spins: 1662.5736437356513
                  difference: -9.4151701162245e-11
                fitted:
                  coefficients:
                    ab: 2.2181415186261066
                    a: -1.0970966703346972
                    b: -0.4470795446442989
                    constant: 2.838807837358762
                  spins: 1662.573643735572
                  difference: -1.7356049930583595e-10
                fit_window:
                - 15
                - 25
                largest_residual: 4.0870418160920963e-10
                gamblers_ruin_spins: 770
                exact_spins: 1662.5736437357455
                exact_spins_margin: 2.8075165843273743e-08
        '304':
          description: The answer named by If-None-Match still holds.
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: 'rate_limited: this client has started too many computations.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/live:
    post:
      operationId: post_live
      summary: 'A game being played: where it stands, and the odds from there'
      tags:
      - odds
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LiveRequest'
            example:
              players: 2
              pieces: 4
              faces:
              - shin
              - gimel
      responses:
        '200':
          description: The answer.
          headers:
            Cache-Status:
              description: Whether the answer was cached, computed, or shared with another (RFC 9211).
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Live'
              example:
                spin: 2
                stacks:
                - 1
                - 5
                pot: 2
                out: []
                throwers:
                - 1
                over: false
                winners: []
                position:
                  play: turns
                  players: null
                  pieces: null
                  ante: 1
                  shin_cost: 1
                  hey_rounding: up
                  refill_at: 0
                  extra_ante: never
                  out_when: cannot_pay
                  nun_weight: 1.0
                  gimel_weight: 1.0
                  hey_weight: 1.0
                  shin_weight: 1.0
                  eat_chance: 0.0
                  spin_limit: null
                  time_limit_minutes: null
                  seconds_per_spin: 8.0
                  bad_spin_chance: 0.0
                  stacks:
                  - 1
                  - 5
                  pot: 2
                  out: []
                  turn: 1
                  spins_since_ante: 0
                method: exact
                simulation: null
                win_chances:
                - value: 0.2483651652315664
                  margin: 2.0414611965656716e-13
                  fraction: null
                - value: 0.7516348347684337
                  margin: 2.0414611965656716e-13
                  fraction: null
                minutes_left:
                  value: 2.8843682773778747
                  margin: 7.881370840113548e-13
                  fraction: null
                if_next:
                - face: nun
                  win_chance:
                    value: 0.2198668902298008
                    margin: 1.8922354156492842e-13
                    fraction: null
                - face: gimel
                  win_chance:
                    value: 0.35189867949409803
                    margin: 2.4596033507335383e-13
                    fraction: null
                - face: hey
                  win_chance:
                    value: 0.2957483561667131
                    margin: 2.345935893981744e-13
                    fraction: null
                - face: shin
                  win_chance:
                    value: 0.1259467350356537
                    margin: 1.0905942975254637e-13
                    fraction: null
                luck:
                - value: -0.12177211370309543
                  margin: 5.065701931612413e-13
                  fraction: null
                - value: 0.14461469366720558
                  margin: 4.429767027158215e-13
                  fraction: null
                biggest_swing:
                  spin: 2
                  seat: 2
                  change: 0.14461469366720558
                history: null
                note: null
                events: []
                players:
                - seat: 1
                  counts:
                    nun: 0
                    gimel: 0
                    hey: 0
                    shin: 1
                  pieces_won: -1
                  pieces_expected: 0.5
                  luckier_than: 0.125
                - seat: 2
                  counts:
                    nun: 0
                    gimel: 1
                    hey: 0
                    shin: 0
                  pieces_won: 3
                  pieces_expected: 1.0
                  luckier_than: 0.875
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: 'body_too_large: the body is over 64 KiB, or 1 MiB for /v1/live and /v1/tallies.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: 'rate_limited: this client has started too many computations.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/presets:
    get:
      operationId: list_presets
      summary: Well-known sets of rules
      tags:
      - odds
      parameters:
      - in: query
        name: include
        description: all also lists the presets whose variant has extra keys, such as coin_game.
        schema:
          type: array
          minItems: 0
          maxItems: 1
          items:
            type: string
            enum:
            - all
            description: What to add.
        required: false
        explode: true
        style: form
      responses:
        '200':
          description: The answer.
          headers:
            ETag:
              description: Names this answer, for If-None-Match.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Presets'
              example:
                presets:
                - name: classic
                  variant:
                    play: turns
                    players: 4
                    pieces: 10
                    ante: 1
                    shin_cost: 1
                    hey_rounding: up
                    refill_at: 0
                    extra_ante: never
                    out_when: cannot_pay
                    nun_weight: 1.0
                    gimel_weight: 1.0
                    hey_weight: 1.0
                    shin_weight: 1.0
                    eat_chance: 0.0
                    spin_limit: null
                    time_limit_minutes: null
                    seconds_per_spin: 8.0
                    bad_spin_chance: 0.0
                    stacks: null
                    pot: null
                    out: null
                    turn: 1
                    spins_since_ante: 0
                  rules_text: Four players start with 10 pieces each. Everyone puts 1 piece in the pot.
                    Take turns to spin, starting with seat 1. Nun does nothing, gimel takes the pot, hey
                    takes half (rounded up) and shin pays 1 piece. Whenever the pot is empty, everyone
                    puts in 1 piece. You are out when you cannot pay, and the last player in wins.
                  source: The traditional game, as Ben Blatt timed it for Slate.
                - name: speed
                  variant:
                    play: simultaneous
                    players: 4
                    pieces: 8
                    ante: 1
                    shin_cost: 1
                    hey_rounding: null
                    refill_at: null
                    extra_ante: null
                    out_when: cannot_pay
                    nun_weight: 1.0
                    gimel_weight: 1.0
                    hey_weight: 1.0
                    shin_weight: 1.0
                    eat_chance: 0.0
                    spin_limit: null
                    time_limit_minutes: null
                    seconds_per_spin: 8.0
                    bad_spin_chance: 0.0
                    stacks: null
                    pot: null
                    out: null
                    turn: null
                    spins_since_ante: null
                  rules_text: 'Four players start with 8 pieces each. Everyone puts 1 piece in the pot.
                    Everyone spins at once. Nun does nothing, each shin pays 1 piece, each hey takes 1
                    if there is enough for them all, and the gimels share the rest in whole pieces. After
                    every spin, everyone puts in 1 piece. If everyone spins shin and no one can pay, that
                    is a Menorah Mishpucha: spin again. You are out when you cannot pay, and the last
                    player in wins.'
                  source: Ben Blatt's Speed Dreidel.
                - name: zeilberger
                  variant:
                    play: turns
                    players: 2
                    pieces: 10
                    ante: 1
                    shin_cost: 1
                    hey_rounding: down
                    refill_at: 0
                    extra_ante: never
                    out_when: broke
                    nun_weight: 1.0
                    gimel_weight: 1.0
                    hey_weight: 1.0
                    shin_weight: 1.0
                    eat_chance: 0.0
                    spin_limit: null
                    time_limit_minutes: null
                    seconds_per_spin: 10.0
                    bad_spin_chance: 0.0
                    stacks: null
                    pot: null
                    out: null
                    turn: 1
                    spins_since_ante: 0
                  rules_text: Two players start with 10 pieces each. Everyone puts 1 piece in the pot.
                    Take turns to spin, starting with seat 1. Nun does nothing, gimel takes the pot, hey
                    takes half (rounded down) and shin pays 1 piece. Whenever the pot is empty, everyone
                    puts in 1 piece. You are out when you cannot pay or have nothing left, and the last
                    player in wins.
                  source: The full game in Thanatipanonda, "A Quantitative Study on Average Number of
                    Spins of Two-Player Dreidel" (arXiv 1907.11851).
                - name: gimel_shin
                  variant:
                    play: turns
                    players: 2
                    pieces: 10
                    ante: 1
                    shin_cost: 1
                    hey_rounding: down
                    refill_at: 0
                    extra_ante: never
                    out_when: broke
                    nun_weight: 0.0
                    gimel_weight: 1.0
                    hey_weight: 0.0
                    shin_weight: 1.0
                    eat_chance: 0.0
                    spin_limit: null
                    time_limit_minutes: null
                    seconds_per_spin: 10.0
                    bad_spin_chance: 0.0
                    stacks: null
                    pot: null
                    out: null
                    turn: 1
                    spins_since_ante: 0
                  rules_text: Two players start with 10 pieces each. Everyone puts 1 piece in the pot.
                    Take turns to spin, starting with seat 1. Nun does nothing, gimel takes the pot, hey
                    takes half (rounded down) and shin pays 1 piece. Whenever the pot is empty, everyone
                    puts in 1 piece. The dreidel lands on nun 0%, gimel 50%, hey 0% and shin 50% of the
                    time. You are out when you cannot pay or have nothing left, and the last player in
                    wins.
                  source: The simplified game in Thanatipanonda, "A Quantitative Study on Average Number
                    of Spins of Two-Player Dreidel" (arXiv 1907.11851).
        '304':
          description: The answer named by If-None-Match still holds.
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/jobs:
    post:
      operationId: create_job
      summary: Work out odds under the larger job budget
      tags:
      - jobs
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OddsRequest'
            example:
              players: 4
              pieces: 12
              detail: summary
      responses:
        '202':
          description: The job, new or already known.
          headers:
            Location:
              description: Where to follow the job.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
              example:
                id: 6f9fb716b80186e83c0747334afa8ee4
                status: queued
                progress: 0.0
                result: null
                problem: null
                expires_at: '2026-12-31T03:53:37+00:00'
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: 'body_too_large: the body is over 64 KiB, or 1 MiB for /v1/live and /v1/tallies.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: 'rate_limited: this client has started too many computations.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/jobs/{id}:
    get:
      operationId: get_job
      summary: A job's progress, and then its result
      tags:
      - jobs
      parameters:
      - name: id
        in: path
        required: true
        description: The job's id.
        schema:
          type: string
        example: 6f9fb716b80186e83c0747334afa8ee4
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
              example:
                id: 6f9fb716b80186e83c0747334afa8ee4
                status: done
                progress: 1.0
                result:
                  variant:
                    play: turns
                    players: 4
                    pieces: 12
                    ante: 1
                    shin_cost: 1
                    hey_rounding: up
                    refill_at: 0
                    extra_ante: never
                    out_when: cannot_pay
                    nun_weight: 1.0
                    gimel_weight: 1.0
                    hey_weight: 1.0
                    shin_weight: 1.0
                    eat_chance: 0.0
                    spin_limit: null
                    time_limit_minutes: null
                    seconds_per_spin: 8.0
                    bad_spin_chance: 0.0
                    stacks: null
                    pot: null
                    out: null
                    turn: 1
                    spins_since_ante: 0
                  rules_text: Four players start with 12 pieces each. Everyone puts 1 piece in the pot.
                    Take turns to spin, starting with seat 1. Nun does nothing, gimel takes the pot, hey
                    takes half (rounded up) and shin pays 1 piece. Whenever the pot is empty, everyone
                    puts in 1 piece. You are out when you cannot pay, and the last player in wins.
                  method: exact
                  simulation: null
                  length:
                    spins:
                      mean:
                        value: 1238.5457176583411
                        margin: 8.305916710296858e-07
                        fraction: null
                      sd: null
                      p10: null
                      p25: null
                      median: null
                      p75: null
                      p90: null
                      p99: null
                    minutes:
                      mean:
                        value: 165.13942902111214
                        margin: 1.1074559280561071e-07
                        fraction: null
                      sd: null
                      p10: null
                      p25: null
                      median: null
                      p75: null
                      p90: null
                      p99: null
                    distribution: null
                    limit_chance: null
                  first_out:
                    spins:
                      mean:
                        value: 110.90773863560315
                        margin: 8.305916710296858e-07
                        fraction: null
                      sd: null
                      p10: null
                      p25: null
                      median: null
                      p75: null
                      p90: null
                      p99: null
                    minutes:
                      mean:
                        value: 14.787698484747088
                        margin: 1.1074555942082011e-07
                        fraction: null
                      sd: null
                      p10: null
                      p25: null
                      median: null
                      p75: null
                      p90: null
                      p99: null
                  seats:
                  - seat: 1
                    win_chance:
                      value: 0.26041224070676955
                      margin: 2.7419063060804033e-10
                      fraction: null
                  - seat: 2
                    win_chance:
                      value: 0.253276656139693
                      margin: 2.7419063060804033e-10
                      fraction: null
                  - seat: 3
                    win_chance:
                      value: 0.24619990574700992
                      margin: 2.7419063060804033e-10
                      fraction: null
                  - seat: 4
                    win_chance:
                      value: 0.2401111974065162
                      margin: 2.7419063060804033e-10
                      fraction: null
                  first_player_advantage:
                    value: 0.010412240706769549
                    margin: 2.7419063060804033e-10
                    fraction: null
                  seat_gap:
                    value: 0.02030104330025334
                    margin: 5.483812612160807e-10
                    fraction: null
                problem: null
                expires_at: '2026-12-31T03:53:38+00:00'
        '404':
          description: not_found.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: cancel_job
      summary: Cancel a job, unless it has ended or another client also wants it
      tags:
      - jobs
      parameters:
      - name: id
        in: path
        required: true
        description: The job's id.
        schema:
          type: string
        example: 6f9fb716b80186e83c0747334afa8ee4
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
              example:
                id: 6f9fb716b80186e83c0747334afa8ee4
                status: done
                progress: 1.0
                result:
                  variant:
                    play: turns
                    players: 4
                    pieces: 12
                    ante: 1
                    shin_cost: 1
                    hey_rounding: up
                    refill_at: 0
                    extra_ante: never
                    out_when: cannot_pay
                    nun_weight: 1.0
                    gimel_weight: 1.0
                    hey_weight: 1.0
                    shin_weight: 1.0
                    eat_chance: 0.0
                    spin_limit: null
                    time_limit_minutes: null
                    seconds_per_spin: 8.0
                    bad_spin_chance: 0.0
                    stacks: null
                    pot: null
                    out: null
                    turn: 1
                    spins_since_ante: 0
                  rules_text: Four players start with 12 pieces each. Everyone puts 1 piece in the pot.
                    Take turns to spin, starting with seat 1. Nun does nothing, gimel takes the pot, hey
                    takes half (rounded up) and shin pays 1 piece. Whenever the pot is empty, everyone
                    puts in 1 piece. You are out when you cannot pay, and the last player in wins.
                  method: exact
                  simulation: null
                  length:
                    spins:
                      mean:
                        value: 1238.5457176583411
                        margin: 8.305916710296858e-07
                        fraction: null
                      sd: null
                      p10: null
                      p25: null
                      median: null
                      p75: null
                      p90: null
                      p99: null
                    minutes:
                      mean:
                        value: 165.13942902111214
                        margin: 1.1074559280561071e-07
                        fraction: null
                      sd: null
                      p10: null
                      p25: null
                      median: null
                      p75: null
                      p90: null
                      p99: null
                    distribution: null
                    limit_chance: null
                  first_out:
                    spins:
                      mean:
                        value: 110.90773863560315
                        margin: 8.305916710296858e-07
                        fraction: null
                      sd: null
                      p10: null
                      p25: null
                      median: null
                      p75: null
                      p90: null
                      p99: null
                    minutes:
                      mean:
                        value: 14.787698484747088
                        margin: 1.1074555942082011e-07
                        fraction: null
                      sd: null
                      p10: null
                      p25: null
                      median: null
                      p75: null
                      p90: null
                      p99: null
                  seats:
                  - seat: 1
                    win_chance:
                      value: 0.26041224070676955
                      margin: 2.7419063060804033e-10
                      fraction: null
                  - seat: 2
                    win_chance:
                      value: 0.253276656139693
                      margin: 2.7419063060804033e-10
                      fraction: null
                  - seat: 3
                    win_chance:
                      value: 0.24619990574700992
                      margin: 2.7419063060804033e-10
                      fraction: null
                  - seat: 4
                    win_chance:
                      value: 0.2401111974065162
                      margin: 2.7419063060804033e-10
                      fraction: null
                  first_player_advantage:
                    value: 0.010412240706769549
                    margin: 2.7419063060804033e-10
                    fraction: null
                  seat_gap:
                    value: 0.02030104330025334
                    margin: 5.483812612160807e-10
                    fraction: null
                problem: null
                expires_at: '2026-12-31T03:53:38+00:00'
        '404':
          description: not_found.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: 'busy: no compute slot, worker or place in the queue is free.'
          headers:
            Retry-After:
              description: The seconds to wait before trying again.
              schema:
                type: string
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /oembed:
    get:
      operationId: get_embed
      summary: A card of the page, to embed
      tags:
      - page
      parameters:
      - in: query
        name: url
        description: An address of the page on this host. Its card is the one named by `embed`, or else
          the one that the page would open on.
        schema:
          type: string
        required: true
        example: http://localhost:8000/?players=3&embed=seats
      - in: query
        name: maxwidth
        description: The widest that the frame may be, in pixels.
        schema:
          type: integer
          minimum: 1
          maximum: 1000000
        required: false
      - in: query
        name: maxheight
        description: The tallest that the frame may start, in pixels.
        schema:
          type: integer
          minimum: 1
          maximum: 1000000
        required: false
      - in: query
        name: format
        description: The only format is json.
        schema:
          type: string
          enum:
          - json
        required: false
      responses:
        '200':
          description: The answer.
          headers:
            ETag:
              description: Names this answer, for If-None-Match.
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Embed'
              example:
                version: '1.0'
                type: rich
                title: 'Dreidel: Does your seat matter?'
                provider_name: 'Dreidel: odds and luck'
                provider_url: http://localhost:8000/
                html: '<iframe src="http://localhost:8000/?players=3&amp;embed=seats" title="Dreidel:
                  Does your seat matter?" width="480" height="680" loading="lazy" style="max-width: 100%;
                  border: 0"></iframe>

                  <script async src="http://localhost:8000/static/fit.js"></script>'
                width: 480
                height: 680
        '304':
          description: The answer named by If-None-Match still holds.
        '400':
          description: 'malformed_body: a POST''s body is not a JSON object, or a GET has a body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: not_found.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: invalid_field, endless_game or over_budget.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '501':
          description: 'not_implemented: the format is xml.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /healthz:
    get:
      operationId: get_health
      summary: Liveness
      tags:
      - operations
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
  /readyz:
    get:
      operationId: get_readiness
      summary: Readiness
      tags:
      - operations
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Readiness'
              example:
                status: ready
                version: 1.2.0
                cache: memory
  /metrics:
    get:
      operationId: get_metrics
      summary: Metrics, for Prometheus
      tags:
      - operations
      responses:
        '200':
          description: The answer.
          content:
            text/plain:
              schema:
                type: string
              example: '# HELP dreidel_queue_depth Jobs queued or running.

                # TYPE dreidel_queue_depth gauge

                dreidel_queue_depth 0.0

                '
        '404':
          description: not_found.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
components:
  schemas:
    Variant:
      type: object
      properties:
        play:
          type: string
          enum:
          - turns
          - simultaneous
          description: 'One spinner at a time, or everyone at once. Classic: turns.'
          x-classic: turns
        players:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 64
          description: 'Seats, numbered from 1 in playing order. Classic: 4.'
          x-classic: 4
        pieces:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: 'Pieces each seat holds before the opening ante. Classic: 10.'
          x-classic: 10
        ante:
          type: integer
          minimum: 1
          maximum: 100
          description: 'Pieces that each player pays at an ante. Classic: 1.'
          x-classic: 1
        shin_cost:
          type: integer
          minimum: 1
          maximum: 100
          description: 'Pieces that a shin costs; its amount, whatever it does. Classic: 1.'
          x-classic: 1
        nun_does:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          description: 'What the spinner does on nun: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: nothing. Taking turns only.'
          x-classic: nothing
          x-turns-only: true
        gimel_does:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          description: 'What the spinner does on gimel: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: take_all. Taking turns only.'
          x-classic: take_all
          x-turns-only: true
        hey_does:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          description: 'What the spinner does on hey: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: take_half. Taking turns only.'
          x-classic: take_half
          x-turns-only: true
        shin_does:
          type: string
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          description: 'What the spinner does on shin: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: pay. Taking turns only.'
          x-classic: pay
          x-turns-only: true
        nun_amount:
          type: integer
          minimum: 1
          maximum: 100
          description: 'The pieces for nun, if it does take, pay or everyone_pays. Classic: 1. Taking
            turns only.'
          x-classic: 1
          x-turns-only: true
        gimel_amount:
          type: integer
          minimum: 1
          maximum: 100
          description: 'The pieces for gimel, if it does take, pay or everyone_pays. Classic: 1. Taking
            turns only.'
          x-classic: 1
          x-turns-only: true
        hey_amount:
          type: integer
          minimum: 1
          maximum: 100
          description: 'The pieces for hey, if it does take, pay or everyone_pays. Classic: 1. Taking
            turns only.'
          x-classic: 1
          x-turns-only: true
        last_letter:
          type: string
          enum:
          - shin
          - peh
          description: 'What the fourth letter is called in words. It changes no figure and no key. Classic:
            shin.'
          x-classic: shin
        hey_rounding:
          type:
          - string
          - 'null'
          enum:
          - up
          - down
          - null
          description: 'Whether hey takes 4 pieces of 7, or 3. Classic: up. Taking turns only.'
          x-classic: up
          x-turns-only: true
        refill_at:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 199
          description: 'The pot is low, and an ante is due, at this many pieces or fewer. Under two antes.
            Classic: 0. Taking turns only.'
          x-classic: 0
          x-turns-only: true
        refill:
          type: string
          enum:
          - when_low
          - never
          description: 'Whether a low pot calls for an ante, or may stay empty. Classic: when_low. Taking
            turns only.'
          x-classic: when_low
          x-turns-only: true
        opening_pot:
          type: integer
          minimum: 0
          maximum: 1000
          description: Pieces that the house puts in the pot, in place of the opening ante.
        extra_ante:
          type:
          - string
          - 'null'
          enum:
          - never
          - each_round
          - after_last_seat
          - each_spin
          - own_turn
          - null
          description: 'When else an ante is due: once everyone has spun since the last one, after the
            last seat, after every spin, or from the spinner alone before their own turn. Classic: never.
            Taking turns only.'
          x-classic: never
          x-turns-only: true
        double_stakes_minutes:
          type: number
          description: The ante, refill_at and every letter's amount double each time that this many minutes
            have passed.
          exclusiveMinimum: 0
          maximum: 10000
        out_when:
          type: string
          enum:
          - cannot_pay
          - broke
          description: 'Out only on a payment that you cannot make, or also on holding nothing. Classic:
            cannot_pay.'
          x-classic: cannot_pay
        nun_weight:
          type: number
          description: 'How often nun falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        gimel_weight:
          type: number
          description: 'How often gimel falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        hey_weight:
          type: number
          description: 'How often hey falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        shin_weight:
          type: number
          description: 'How often shin falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        eat_chance:
          type: number
          description: 'The chance, of 1, that a player eats a piece after their spin. Classic: 0.'
          minimum: 0
          maximum: 1
          x-chance: true
          x-classic: 0.0
        spin_limit:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000000
          description: Stop after this many spins; the richest wins.
          x-limit: true
        time_limit_minutes:
          type:
          - number
          - 'null'
          description: Stop after this many minutes; the richest wins.
          exclusiveMinimum: 0
          maximum: 10000
          x-limit: true
        round_limit:
          type: integer
          minimum: 1
          maximum: 10000
          description: Stop after this many rounds; the richest wins.
          x-limit: true
        end_at:
          type: string
          enum:
          - last_player
          - first_out
          - first_gimel
          description: 'Play on until one is left, or stop when someone is out or, if taking turns, on
            the first gimel; the richest then wins. Classic: last_player.'
          x-classic: last_player
        seconds_per_spin:
          type: number
          description: 'The seconds that one throw takes. Classic: 8.'
          minimum: 0.1
          maximum: 600
          x-classic: 8.0
        bad_spin_chance:
          type: number
          description: 'The share of throws, of 1, that do not count and are thrown again. Classic: 0.'
          minimum: 0
          maximum: 0.9
          x-chance: true
          x-classic: 0.0
        stacks:
          type:
          - array
          - 'null'
          minItems: 2
          maxItems: 64
          description: The pieces that each seat holds, in place of players and pieces.
          x-position: true
          items:
            type: integer
            minimum: 0
            maximum: 64000
            description: One of them.
        pot:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 64000
          description: Pieces in the pot of a game under way. Needs stacks.
          x-position: true
        out:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 64
          description: The seats that have left a game under way.
          x-position: true
          items:
            type: integer
            minimum: 1
            maximum: 64
            description: One of them.
        turn:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 64
          description: 'The seat that spins next. Classic: 1. Taking turns only.'
          x-classic: 1
          x-turns-only: true
          x-position: true
        spins_since_ante:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 63
          description: 'Spins since the last ante by seats still in, in a game under way; read only by
            each_round. Classic: 0. Taking turns only.'
          x-classic: 0
          x-turns-only: true
          x-position: true
        spins_played:
          type: integer
          minimum: 0
          maximum: 1000000000
          description: 'Spins so far in a game under way; read only by double_stakes_minutes. The stakes
            given are always the opening ones. Classic: 0.'
          x-classic: 0
          x-position: true
      required:
      - ante
      - bad_spin_chance
      - eat_chance
      - extra_ante
      - gimel_weight
      - hey_rounding
      - hey_weight
      - nun_weight
      - out
      - out_when
      - pieces
      - play
      - players
      - pot
      - refill_at
      - seconds_per_spin
      - shin_cost
      - shin_weight
      - spin_limit
      - spins_since_ante
      - stacks
      - time_limit_minutes
      - turn
      additionalProperties: true
    Simulation:
      type: object
      properties:
        games:
          type: integer
          description: Games played.
        seed:
          type: integer
          description: The seed, with which the same games are played again.
      required:
      - games
      - seed
      additionalProperties: true
    Estimate:
      type: object
      properties:
        value:
          type: number
          description: The figure, in the unit of the field that holds it. A chance is a share of 1.
        margin:
          type: number
          description: 'In the same unit. Exact: a bound on the error. Simulated: half of a 95% interval.'
        fraction:
          type:
          - string
          - 'null'
          description: The exact value, such as 33/16, if asked for.
      required:
      - fraction
      - margin
      - value
      additionalProperties: true
    Margins:
      type: object
      properties:
        sd:
          type:
          - number
          - 'null'
          description: The margin of that figure, in its unit; null in a summary.
        p10:
          type:
          - number
          - 'null'
          description: The margin of that figure, in its unit; null in a summary.
        p25:
          type:
          - number
          - 'null'
          description: The margin of that figure, in its unit; null in a summary.
        median:
          type:
          - number
          - 'null'
          description: The margin of that figure, in its unit; null in a summary.
        p75:
          type:
          - number
          - 'null'
          description: The margin of that figure, in its unit; null in a summary.
        p90:
          type:
          - number
          - 'null'
          description: The margin of that figure, in its unit; null in a summary.
        p99:
          type:
          - number
          - 'null'
          description: The margin of that figure, in its unit; null in a summary.
      required:
      - median
      - p10
      - p25
      - p75
      - p90
      - p99
      - sd
      additionalProperties: true
    Spins:
      type: object
      properties:
        mean:
          description: The mean, in the unit of the field that holds it.
          $ref: '#/components/schemas/Estimate'
        sd:
          type:
          - number
          - 'null'
          description: The standard deviation; null in a summary.
        p10:
          type:
          - integer
          - 'null'
          description: The least length that covers 10% of games; null in a summary.
        p25:
          type:
          - integer
          - 'null'
          description: The least length that covers 25% of games; null in a summary.
        median:
          type:
          - integer
          - 'null'
          description: The least length that covers 50% of games; null in a summary.
        p75:
          type:
          - integer
          - 'null'
          description: The least length that covers 75% of games; null in a summary.
        p90:
          type:
          - integer
          - 'null'
          description: The least length that covers 90% of games; null in a summary.
        p99:
          type:
          - integer
          - 'null'
          description: The least length that covers 99% of games; null in a summary.
        margins:
          description: Of sd and each percentile. Only with include=margins.
          $ref: '#/components/schemas/Margins'
      required:
      - mean
      - median
      - p10
      - p25
      - p75
      - p90
      - p99
      - sd
      additionalProperties: true
    Minutes:
      type: object
      properties:
        mean:
          description: The mean, in the unit of the field that holds it.
          $ref: '#/components/schemas/Estimate'
        sd:
          type:
          - number
          - 'null'
          description: The standard deviation; null in a summary.
        p10:
          type:
          - number
          - 'null'
          description: The least length that covers 10% of games; null in a summary.
        p25:
          type:
          - number
          - 'null'
          description: The least length that covers 25% of games; null in a summary.
        median:
          type:
          - number
          - 'null'
          description: The least length that covers 50% of games; null in a summary.
        p75:
          type:
          - number
          - 'null'
          description: The least length that covers 75% of games; null in a summary.
        p90:
          type:
          - number
          - 'null'
          description: The least length that covers 90% of games; null in a summary.
        p99:
          type:
          - number
          - 'null'
          description: The least length that covers 99% of games; null in a summary.
        margins:
          description: Of sd and each percentile. Only with include=margins.
          $ref: '#/components/schemas/Margins'
      required:
      - mean
      - median
      - p10
      - p25
      - p75
      - p90
      - p99
      - sd
      additionalProperties: true
    Point:
      type: object
      properties:
        spins:
          type: integer
          description: A length, in spins.
        minutes:
          type: number
          description: The same length, in minutes.
        finished_chance:
          type: number
          description: The chance, of 1, that the game is over by then.
      required:
      - finished_chance
      - minutes
      - spins
      additionalProperties: true
    Rounds:
      type: object
      properties:
        mean:
          description: The mean, in the unit of the field that holds it.
          $ref: '#/components/schemas/Estimate'
        sd:
          type:
          - number
          - 'null'
          description: The standard deviation; null in a summary.
        p10:
          type:
          - integer
          - 'null'
          description: The least length that covers 10% of games; null in a summary.
        p25:
          type:
          - integer
          - 'null'
          description: The least length that covers 25% of games; null in a summary.
        median:
          type:
          - integer
          - 'null'
          description: The least length that covers 50% of games; null in a summary.
        p75:
          type:
          - integer
          - 'null'
          description: The least length that covers 75% of games; null in a summary.
        p90:
          type:
          - integer
          - 'null'
          description: The least length that covers 90% of games; null in a summary.
        p99:
          type:
          - integer
          - 'null'
          description: The least length that covers 99% of games; null in a summary.
        margins:
          description: Of sd and each percentile. Only with include=margins.
          $ref: '#/components/schemas/Margins'
      required:
      - mean
      - median
      - p10
      - p25
      - p75
      - p90
      - p99
      - sd
      additionalProperties: true
    RoundsPoint:
      type: object
      properties:
        rounds:
          type: integer
          description: A length, in rounds.
        finished_chance:
          type: number
          description: The chance, of 1, that the game is over by then.
      required:
      - finished_chance
      - rounds
      additionalProperties: true
    Length:
      type: object
      properties:
        spins:
          description: In spins.
          $ref: '#/components/schemas/Spins'
        minutes:
          description: In minutes, at the variant's pace.
          $ref: '#/components/schemas/Minutes'
        distribution:
          type:
          - array
          - 'null'
          description: At most 200 points up to p99 or, with include=every_spin, 20,000 up to 99.9%. A
            limit in spins or minutes is the last point. Null in a summary.
          items:
            $ref: '#/components/schemas/Point'
        limit_chance:
          description: The chance, of 1, that a limit ends the game; null without a limit.
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
        rounds:
          description: In rounds, of which a part counts. Only with include=rounds.
          $ref: '#/components/schemas/Rounds'
        rounds_distribution:
          type: array
          description: Every round, up to 99.9%. Only with include=rounds,every_spin.
          items:
            $ref: '#/components/schemas/RoundsPoint'
      required:
      - distribution
      - limit_chance
      - minutes
      - spins
      additionalProperties: true
    Duration:
      type: object
      properties:
        spins:
          description: In spins.
          $ref: '#/components/schemas/Spins'
        minutes:
          description: In minutes, at the variant's pace.
          $ref: '#/components/schemas/Minutes'
      required:
      - minutes
      - spins
      additionalProperties: true
    Seat:
      type: object
      properties:
        seat:
          type: integer
          description: The seat's number, from 1.
        win_chance:
          description: Its chance of winning, of 1.
          $ref: '#/components/schemas/Estimate'
      required:
      - seat
      - win_chance
      additionalProperties: true
    Odds:
      type: object
      properties:
        variant:
          description: The rules, with every field resolved. Valid input for the odds.
          $ref: '#/components/schemas/Variant'
        rules_text:
          type: string
          description: The rules in a few plain sentences.
        method:
          type: string
          enum:
          - exact
          - simulate
          description: How it was worked out.
        simulation:
          description: Null for an exact answer.
          anyOf:
          - $ref: '#/components/schemas/Simulation'
          - type: 'null'
        length:
          description: How long the game lasts, in spins and in minutes.
          $ref: '#/components/schemas/Length'
        first_out:
          description: How long until someone is out, or the game is over.
          $ref: '#/components/schemas/Duration'
        seats:
          type: array
          description: Every seat, in playing order.
          items:
            $ref: '#/components/schemas/Seat'
        first_player_advantage:
          description: The first spinner's win chance, of 1, minus 1/players; null unless the start is
            even.
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
        seat_gap:
          description: The best seat's win chance, of 1, minus the worst's.
          $ref: '#/components/schemas/Estimate'
        tie_chance:
          description: The chance, of 1, that two or more share the win. Only with include=ties.
          $ref: '#/components/schemas/Estimate'
      required:
      - first_out
      - first_player_advantage
      - length
      - method
      - rules_text
      - seat_gap
      - seats
      - simulation
      - variant
      additionalProperties: true
    FieldError:
      type: object
      properties:
        field:
          type: string
          description: The name of the field at fault.
        message:
          type: string
          description: What is wrong with it, and what would be right.
      required:
      - field
      - message
      additionalProperties: true
    Problem:
      type: object
      properties:
        type:
          type: string
          description: Always about:blank; `code` tells problems apart.
        title:
          type: string
          description: The name of the HTTP status.
        status:
          type: integer
          description: The HTTP status.
        detail:
          type: string
          description: What went wrong, and what to do instead.
        code:
          type: string
          description: 'A fixed name: malformed_body, not_found, method_not_allowed, body_too_large, invalid_field,
            endless_game, over_budget, rate_limited, busy, worker_lost, not_implemented or internal_error.'
        errors:
          type: array
          description: Every bad field; empty when none is at fault.
          items:
            $ref: '#/components/schemas/FieldError'
        face_index:
          type: integer
          description: On /v1/live, the index from 0 of a face that cannot have fallen.
        event_index:
          type: integer
          description: On /v1/live, the index from 0 of an event that cannot have happened.
      required:
      - code
      - detail
      - errors
      - status
      - title
      - type
      additionalProperties: true
    OddsRequest:
      type: object
      properties:
        preset:
          type:
          - string
          - 'null'
          enum:
          - classic
          - speed
          - zeilberger
          - gimel_shin
          - coin_game
          - null
          description: Rules to start from; any field given beside it wins. Classic if not given.
        play:
          type:
          - string
          - 'null'
          enum:
          - turns
          - simultaneous
          - null
          description: 'One spinner at a time, or everyone at once. Classic: turns.'
          x-classic: turns
        players:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 64
          description: 'Seats, numbered from 1 in playing order. Classic: 4.'
          x-classic: 4
        pieces:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: 'Pieces each seat holds before the opening ante. Classic: 10.'
          x-classic: 10
        ante:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: 'Pieces that each player pays at an ante. Classic: 1.'
          x-classic: 1
        shin_cost:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: 'Pieces that a shin costs; its amount, whatever it does. Classic: 1.'
          x-classic: 1
        nun_does:
          type:
          - string
          - 'null'
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          - null
          description: 'What the spinner does on nun: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: nothing. Taking turns only.'
          x-classic: nothing
          x-turns-only: true
        gimel_does:
          type:
          - string
          - 'null'
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          - null
          description: 'What the spinner does on gimel: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: take_all. Taking turns only.'
          x-classic: take_all
          x-turns-only: true
        hey_does:
          type:
          - string
          - 'null'
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          - null
          description: 'What the spinner does on hey: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: take_half. Taking turns only.'
          x-classic: take_half
          x-turns-only: true
        shin_does:
          type:
          - string
          - 'null'
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          - null
          description: 'What the spinner does on shin: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: pay. Taking turns only.'
          x-classic: pay
          x-turns-only: true
        nun_amount:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: 'The pieces for nun, if it does take, pay or everyone_pays. Classic: 1. Taking
            turns only.'
          x-classic: 1
          x-turns-only: true
        gimel_amount:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: 'The pieces for gimel, if it does take, pay or everyone_pays. Classic: 1. Taking
            turns only.'
          x-classic: 1
          x-turns-only: true
        hey_amount:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: 'The pieces for hey, if it does take, pay or everyone_pays. Classic: 1. Taking
            turns only.'
          x-classic: 1
          x-turns-only: true
        last_letter:
          type:
          - string
          - 'null'
          enum:
          - shin
          - peh
          - null
          description: 'What the fourth letter is called in words. It changes no figure and no key. Classic:
            shin.'
          x-classic: shin
        hey_rounding:
          type:
          - string
          - 'null'
          enum:
          - up
          - down
          - null
          description: 'Whether hey takes 4 pieces of 7, or 3. Classic: up. Taking turns only.'
          x-classic: up
          x-turns-only: true
        refill_at:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 199
          description: 'The pot is low, and an ante is due, at this many pieces or fewer. Under two antes.
            Classic: 0. Taking turns only.'
          x-classic: 0
          x-turns-only: true
        refill:
          type:
          - string
          - 'null'
          enum:
          - when_low
          - never
          - null
          description: 'Whether a low pot calls for an ante, or may stay empty. Classic: when_low. Taking
            turns only.'
          x-classic: when_low
          x-turns-only: true
        opening_pot:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1000
          description: Pieces that the house puts in the pot, in place of the opening ante.
        extra_ante:
          type:
          - string
          - 'null'
          enum:
          - never
          - each_round
          - after_last_seat
          - each_spin
          - own_turn
          - null
          description: 'When else an ante is due: once everyone has spun since the last one, after the
            last seat, after every spin, or from the spinner alone before their own turn. Classic: never.
            Taking turns only.'
          x-classic: never
          x-turns-only: true
        double_stakes_minutes:
          type:
          - number
          - 'null'
          description: The ante, refill_at and every letter's amount double each time that this many minutes
            have passed.
          exclusiveMinimum: 0
          maximum: 10000
        out_when:
          type:
          - string
          - 'null'
          enum:
          - cannot_pay
          - broke
          - null
          description: 'Out only on a payment that you cannot make, or also on holding nothing. Classic:
            cannot_pay.'
          x-classic: cannot_pay
        nun_weight:
          type:
          - number
          - 'null'
          description: 'How often nun falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        gimel_weight:
          type:
          - number
          - 'null'
          description: 'How often gimel falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        hey_weight:
          type:
          - number
          - 'null'
          description: 'How often hey falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        shin_weight:
          type:
          - number
          - 'null'
          description: 'How often shin falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        eat_chance:
          type:
          - number
          - 'null'
          description: 'The chance, of 1, that a player eats a piece after their spin. Classic: 0.'
          minimum: 0
          maximum: 1
          x-chance: true
          x-classic: 0.0
        spin_limit:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000000
          description: Stop after this many spins; the richest wins.
          x-limit: true
        time_limit_minutes:
          type:
          - number
          - 'null'
          description: Stop after this many minutes; the richest wins.
          exclusiveMinimum: 0
          maximum: 10000
          x-limit: true
        round_limit:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: Stop after this many rounds; the richest wins.
          x-limit: true
        end_at:
          type:
          - string
          - 'null'
          enum:
          - last_player
          - first_out
          - first_gimel
          - null
          description: 'Play on until one is left, or stop when someone is out or, if taking turns, on
            the first gimel; the richest then wins. Classic: last_player.'
          x-classic: last_player
        seconds_per_spin:
          type:
          - number
          - 'null'
          description: 'The seconds that one throw takes. Classic: 8.'
          minimum: 0.1
          maximum: 600
          x-classic: 8.0
        bad_spin_chance:
          type:
          - number
          - 'null'
          description: 'The share of throws, of 1, that do not count and are thrown again. Classic: 0.'
          minimum: 0
          maximum: 0.9
          x-chance: true
          x-classic: 0.0
        stacks:
          type:
          - array
          - 'null'
          minItems: 2
          maxItems: 64
          description: The pieces that each seat holds, in place of players and pieces.
          x-position: true
          items:
            type: integer
            minimum: 0
            maximum: 64000
            description: One of them.
        pot:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 64000
          description: Pieces in the pot of a game under way. Needs stacks.
          x-position: true
        out:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 64
          description: The seats that have left a game under way.
          x-position: true
          items:
            type: integer
            minimum: 1
            maximum: 64
            description: One of them.
        turn:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 64
          description: 'The seat that spins next. Classic: 1. Taking turns only.'
          x-classic: 1
          x-turns-only: true
          x-position: true
        spins_since_ante:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 63
          description: 'Spins since the last ante by seats still in, in a game under way; read only by
            each_round. Classic: 0. Taking turns only.'
          x-classic: 0
          x-turns-only: true
          x-position: true
        spins_played:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1000000000
          description: 'Spins so far in a game under way; read only by double_stakes_minutes. The stakes
            given are always the opening ones. Classic: 0.'
          x-classic: 0
          x-position: true
        method:
          type:
          - string
          - 'null'
          enum:
          - auto
          - exact
          - simulate
          - null
          description: auto, the default, is exact when that fits the budget and simulated otherwise.
        games:
          type:
          - integer
          - 'null'
          minimum: 100
          maximum: 9007199254740991
          description: Games to simulate. By default, a fixed amount of work's worth, and at most a million.
          format: int64
        seed:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: The seed of a simulation; 0 by default.
          format: int64
        precision:
          type:
          - string
          - 'null'
          enum:
          - standard
          - display
          - null
          description: display stops once the figures are good enough to show a reader, and auto then
            takes whichever engine is cheaper. It never does more work than standard, the default. Not
            with games or target_margin.
        target_margin:
          type:
          - number
          - 'null'
          description: Simulate just enough games for every seat's win chance to have this margin, of
            1, or less; auto then takes whichever engine is cheaper. Not with games.
          minimum: 1.0e-06
          maximum: 0.05
          x-chance: true
        detail:
          type:
          - string
          - 'null'
          enum:
          - full
          - summary
          - null
          description: full by default; the cheaper summary leaves sd, the percentiles and distribution
            null.
        fractions:
          type:
          - boolean
          - 'null'
          description: Also give means and chances as exact fractions. Small games only.
        include:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 4
          description: rounds adds length.rounds; margins adds the margins of each sd and percentile;
            ties adds tie_chance; every_spin gives the distribution at every spin, and with rounds at
            every round.
          items:
            type: string
            enum:
            - rounds
            - margins
            - ties
            - every_spin
            description: What to add.
      additionalProperties: false
    Cell:
      type: object
      properties:
        players:
          type: integer
          description: Players.
        pieces:
          type: integer
          description: Pieces each.
        status:
          type: string
          enum:
          - ok
          - invalid_field
          - endless_game
          - over_budget
          description: Unless ok, the figures are null.
        method:
          type:
          - string
          - 'null'
          enum:
          - exact
          - simulate
          - null
          description: How it was worked out.
        games:
          type:
          - integer
          - 'null'
          description: Games simulated; null if exact.
        seed:
          type:
          - integer
          - 'null'
          description: The simulation's seed; null if exact.
        mean_spins:
          type:
          - number
          - 'null'
          description: The mean length, in spins.
        mean_spins_margin:
          type:
          - number
          - 'null'
          description: The margin of mean_spins, in spins.
        median_spins:
          type:
          - integer
          - 'null'
          description: The median length, in spins.
        mean_minutes:
          type:
          - number
          - 'null'
          description: The mean length, in minutes.
        median_minutes:
          type:
          - number
          - 'null'
          description: The median length, in minutes.
        p90_minutes:
          type:
          - number
          - 'null'
          description: Nine games in ten are over within this many minutes.
        first_out_median_minutes:
          type:
          - number
          - 'null'
          description: The median minutes until someone is out.
        first_player_advantage:
          type:
          - number
          - 'null'
          description: Seat 1's win chance, of 1, minus a fair share.
        seat_gap:
          type:
          - number
          - 'null'
          description: The best seat's win chance, of 1, minus the worst's.
        win_chance_margin:
          type:
          - number
          - 'null'
          description: The largest margin of any seat's win chance, of 1.
        finish_chance:
          type:
          - number
          - 'null'
          description: The chance, of 1, that the game is over within within_minutes.
      required:
      - finish_chance
      - first_out_median_minutes
      - first_player_advantage
      - games
      - mean_minutes
      - mean_spins
      - mean_spins_margin
      - median_minutes
      - median_spins
      - method
      - p90_minutes
      - pieces
      - players
      - seat_gap
      - seed
      - status
      - win_chance_margin
      additionalProperties: true
    Table:
      type: object
      properties:
        within_minutes:
          type:
          - number
          - 'null'
          description: The minutes that finish_chance is for, if given.
        cells:
          type: array
          description: For each number of players, each number of pieces.
          items:
            $ref: '#/components/schemas/Cell'
      required:
      - cells
      - within_minutes
      additionalProperties: true
    Row:
      type: object
      properties:
        change:
          type: string
          description: What this row changes, in a few words.
        value:
          type:
          - string
          - 'null'
          description: The changed field's value as text; for a handicap, the stacks.
        status:
          type: string
          enum:
          - ok
          - invalid_field
          - endless_game
          - over_budget
          description: Unless ok, the figures are null.
        detail:
          type:
          - string
          - 'null'
          description: Why the row failed, and what would fit.
        method:
          type:
          - string
          - 'null'
          enum:
          - exact
          - simulate
          - null
          description: How it was worked out.
        games:
          type:
          - integer
          - 'null'
          description: Games simulated; null if exact.
        seed:
          type:
          - integer
          - 'null'
          description: The simulation's seed; null if exact.
        mean_spins:
          type:
          - number
          - 'null'
          description: The mean length, in spins.
        mean_spins_margin:
          type:
          - number
          - 'null'
          description: The margin of that figure, in its unit.
        median_minutes:
          type:
          - number
          - 'null'
          description: The median length, in minutes.
        median_minutes_margin:
          type:
          - number
          - 'null'
          description: The margin of that figure, in its unit.
        p90_minutes:
          type:
          - number
          - 'null'
          description: Nine games in ten are over within this many minutes.
        p90_minutes_margin:
          type:
          - number
          - 'null'
          description: The margin of that figure, in its unit.
        first_out_median_minutes:
          type:
          - number
          - 'null'
          description: The median minutes until someone is out.
        first_out_median_minutes_margin:
          type:
          - number
          - 'null'
          description: The margin of that figure, in its unit.
        first_player_advantage:
          type:
          - number
          - 'null'
          description: The first spinner's win chance, of 1, minus a fair share; null if uneven.
        first_player_advantage_margin:
          type:
          - number
          - 'null'
          description: The margin of that figure, in its unit.
        seat_gap:
          type:
          - number
          - 'null'
          description: The best seat's win chance, of 1, minus the worst's.
        seat_gap_margin:
          type:
          - number
          - 'null'
          description: The margin of that figure, in its unit.
        variant:
          description: Its rules, valid input for the odds; null if they clash.
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - type: 'null'
      required:
      - change
      - detail
      - first_out_median_minutes
      - first_out_median_minutes_margin
      - first_player_advantage
      - first_player_advantage_margin
      - games
      - mean_spins
      - mean_spins_margin
      - median_minutes
      - median_minutes_margin
      - method
      - p90_minutes
      - p90_minutes_margin
      - seat_gap
      - seat_gap_margin
      - seed
      - status
      - value
      - variant
      additionalProperties: true
    Comparison:
      type: object
      properties:
        rows:
          type: array
          description: A row for each game.
          items:
            $ref: '#/components/schemas/Row'
        fairest:
          type:
          - integer
          - 'null'
          description: The index of the row with the least seat gap plus margin; null if all failed.
      required:
      - fairest
      - rows
      additionalProperties: true
    FaceGain:
      type: object
      properties:
        face:
          type: string
          enum:
          - nun
          - gimel
          - hey
          - shin
          description: The face.
        chance:
          type: number
          description: Its chance on one throw, of 1.
        mean_gain:
          description: The pieces that its thrower gains by it, before any eating or ante, over all such
            throws; null if it never fell.
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
      required:
      - chance
      - face
      - mean_gain
      additionalProperties: true
    Pot:
      type: object
      properties:
        mean:
          description: Its pieces, over all spins; null if there were none.
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
        peak:
          description: The mean of each game's largest, in pieces; null likewise.
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
      required:
      - mean
      - peak
      additionalProperties: true
    TakeHome:
      type: object
      properties:
        seat:
          type: integer
          description: The seat's number, from 1.
        final_pieces:
          description: The mean pieces that it ends with. A last player left gets the pot.
          $ref: '#/components/schemas/Estimate'
        empty_handed_chance:
          description: The chance, of 1, that it ends with nothing.
          $ref: '#/components/schemas/Estimate'
      required:
      - empty_handed_chance
      - final_pieces
      - seat
      additionalProperties: true
    Rank:
      type: object
      properties:
        rank:
          type: integer
          description: 1 for whoever ends with the most, and so on.
        final_pieces:
          description: The mean pieces that they end with.
          $ref: '#/components/schemas/Estimate'
      required:
      - final_pieces
      - rank
      additionalProperties: true
    Luck:
      type: object
      properties:
        variant:
          description: The rules, with every field resolved. Valid input for the odds.
          $ref: '#/components/schemas/Variant'
        rules_text:
          type: string
          description: The rules in a few plain sentences.
        simulation:
          description: The games that were played. This answer is never exact.
          $ref: '#/components/schemas/Simulation'
        leader_minutes:
          type: number
          description: The minutes after which the leader was noted.
        faces:
          type: array
          description: What each face is worth.
          items:
            $ref: '#/components/schemas/FaceGain'
        pot:
          description: The pot, as a spin finds it.
          $ref: '#/components/schemas/Pot'
        seats:
          type: array
          description: Every seat, in playing order.
          items:
            $ref: '#/components/schemas/TakeHome'
        ranks:
          type: array
          description: The players as they end, the richest first.
          items:
            $ref: '#/components/schemas/Rank'
        waiting:
          description: How long the first one out watches; 0 if the game ends then.
          $ref: '#/components/schemas/Duration'
        someone_empty_handed_chance:
          description: The chance, of 1, that some seat ends with nothing.
          $ref: '#/components/schemas/Estimate'
        tie_chance:
          description: The chance, of 1, that two or more share the win.
          $ref: '#/components/schemas/Estimate'
        comeback_chance:
          description: The win chance, of 1, among players who are in with nothing as some spin begins;
            null if no one was.
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
        leader_win_chance:
          description: The win chance, of 1, of whoever holds the most after leader_minutes, among games
            that go on; null if none did.
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
        first_out_by_shin_chance:
          description: Among games in which someone leaves, the share, of 1, in which one of the first
            to leave has just thrown shin; null if no one left.
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
      required:
      - comeback_chance
      - faces
      - first_out_by_shin_chance
      - leader_minutes
      - leader_win_chance
      - pot
      - ranks
      - rules_text
      - seats
      - simulation
      - someone_empty_handed_chance
      - tie_chance
      - variant
      - waiting
      additionalProperties: true
    Assumptions:
      type: object
      properties:
        players:
          type: integer
          description: Players.
        minutes:
          type: number
          description: The minutes available.
        min_finish_chance:
          type: number
          description: The least chance, of 1, of finishing in time.
        max_total_pieces:
          type:
          - integer
          - 'null'
          description: The pieces available; null for plenty.
        dreidels:
          type: integer
          description: The dreidels available.
        seconds_per_spin:
          type: number
          description: The seconds that a throw takes.
        bad_spin_chance:
          type: number
          description: The share of throws, of 1, that are thrown again.
        fixed:
          type: array
          description: The rule fields that the search left as given.
          items:
            type: string
      required:
      - bad_spin_chance
      - dreidels
      - fixed
      - max_total_pieces
      - min_finish_chance
      - minutes
      - players
      - seconds_per_spin
      additionalProperties: true
    Option:
      type: object
      properties:
        kind:
          type: string
          enum:
          - stake
          - dearer_shin
          - extra_ante
          - speed
          - rising_stakes
          - timer
          description: What this option changes. rising_stakes comes only with include.
        variant:
          description: The rules, with every field resolved. Valid input for the odds.
          $ref: '#/components/schemas/Variant'
        rules_text:
          type: string
          description: The rules in a few plain sentences.
        finish_chance:
          type: number
          description: The chance, of 1, that the game ends in time.
        finish_chance_margin:
          type: number
          description: The margin of finish_chance, of 1.
        finish_chance_if_slow:
          type: number
          description: The chance, of 1, if each spin takes 50% longer.
        method:
          type: string
          enum:
          - exact
          - simulate
          description: How it was worked out.
        games:
          type:
          - integer
          - 'null'
          description: Games simulated; null if exact.
        seed:
          type:
          - integer
          - 'null'
          description: The simulation's seed; null if exact.
        mean_spins:
          type: number
          description: The mean length, in spins.
        mean_spins_margin:
          type: number
          description: The margin of mean_spins, in spins.
        median_spins:
          type: integer
          description: The median length, in spins.
        mean_minutes:
          type: number
          description: The mean length, in minutes.
        median_minutes:
          type: number
          description: The median length, in minutes.
        p90_minutes:
          type: number
          description: Nine games in ten are over within this many minutes.
        first_out_median_minutes:
          type: number
          description: The median minutes until someone is out.
        first_player_advantage:
          type: number
          description: Seat 1's win chance, of 1, minus a fair share.
        seat_gap:
          type: number
          description: The best seat's win chance, of 1, minus the worst's.
        win_chance_margin:
          type: number
          description: The largest margin of any seat's win chance, of 1.
      required:
      - finish_chance
      - finish_chance_if_slow
      - finish_chance_margin
      - first_out_median_minutes
      - first_player_advantage
      - games
      - kind
      - mean_minutes
      - mean_spins
      - mean_spins_margin
      - median_minutes
      - median_spins
      - method
      - p90_minutes
      - rules_text
      - seat_gap
      - seed
      - variant
      - win_chance_margin
      additionalProperties: true
    Advice:
      type: object
      properties:
        assumptions:
          description: What the advice takes as given.
          $ref: '#/components/schemas/Assumptions'
        summary:
          type: string
          description: What was found among the rules tried, and whether more dreidels would help.
        options:
          type: array
          description: Up to four, of different kinds, the best first.
          items:
            $ref: '#/components/schemas/Option'
      required:
      - assumptions
      - options
      - summary
      additionalProperties: true
    PartyTables:
      type: object
      properties:
        count:
          type: integer
          description: The tables that play this game.
        variant:
          description: The rules, with every field resolved. Valid input for the odds.
          $ref: '#/components/schemas/Variant'
        rules_text:
          type: string
          description: The rules in a few plain sentences.
        finish_chance:
          description: The chance, of 1, that one of them ends within the stage.
          $ref: '#/components/schemas/Estimate'
        seat_gap:
          description: The best seat's win chance, of 1, minus the worst's.
          $ref: '#/components/schemas/Estimate'
        first_out_median_minutes:
          type: number
          description: The median minutes until someone at a table is out, or its game is over.
      required:
      - count
      - finish_chance
      - first_out_median_minutes
      - rules_text
      - seat_gap
      - variant
      additionalProperties: true
    PartyStage:
      type: object
      properties:
        minutes:
          type: number
          description: The minutes that it may take, without the changeover after it.
        tables:
          type: array
          description: One or two sizes of table, the larger first.
          items:
            $ref: '#/components/schemas/PartyTables'
      required:
      - minutes
      - tables
      additionalProperties: true
    PartyPlan:
      type: object
      properties:
        kind:
          type: string
          enum:
          - stake
          - dearer_shin
          - extra_ante
          - speed
          - rising_stakes
          - timer
          description: What ends its games in time, as in the advice.
        total_pieces:
          type: integer
          description: 'The pieces to buy: every table of every stage has its own.'
        dreidels:
          type: integer
          description: The dreidels that it needs.
        finish_chance:
          description: The chance, of 1, that every table ends within its stage.
          $ref: '#/components/schemas/Estimate'
        tie_chance:
          description: The chance, of 1, of a tie at any table.
          $ref: '#/components/schemas/Estimate'
        stages:
          type: array
          description: In order. Each table's winner goes on to the next.
          items:
            $ref: '#/components/schemas/PartyStage'
      required:
      - dreidels
      - finish_chance
      - kind
      - stages
      - tie_chance
      - total_pieces
      additionalProperties: true
    Party:
      type: object
      properties:
        summary:
          type: string
          description: How the evening runs or, if there are no plans, what would fit.
        plans:
          type: array
          description: Up to three, the best first. One of them is on timers.
          items:
            $ref: '#/components/schemas/PartyPlan'
      required:
      - plans
      - summary
      additionalProperties: true
    Bite:
      type: object
      properties:
        spin:
          type: integer
          minimum: 1
          maximum: 5000
          description: The spin, from 1, after which a piece was eaten.
        seat:
          type: integer
          minimum: 1
          maximum: 64
          description: The seat that ate it.
      required:
      - seat
      - spin
      additionalProperties: false
    ReplayRequest:
      type: object
      properties:
        preset:
          type:
          - string
          - 'null'
          enum:
          - classic
          - speed
          - zeilberger
          - gimel_shin
          - coin_game
          - null
          description: Rules to start from; any field given beside it wins. Classic if not given.
        play:
          type:
          - string
          - 'null'
          enum:
          - turns
          - simultaneous
          - null
          description: 'One spinner at a time, or everyone at once. Classic: turns.'
          x-classic: turns
        players:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 64
          description: 'Seats, numbered from 1 in playing order. Classic: 4.'
          x-classic: 4
        pieces:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: 'Pieces each seat holds before the opening ante. Classic: 10.'
          x-classic: 10
        ante:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: 'Pieces that each player pays at an ante. Classic: 1.'
          x-classic: 1
        shin_cost:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: 'Pieces that a shin costs; its amount, whatever it does. Classic: 1.'
          x-classic: 1
        nun_does:
          type:
          - string
          - 'null'
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          - null
          description: 'What the spinner does on nun: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: nothing. Taking turns only.'
          x-classic: nothing
          x-turns-only: true
        gimel_does:
          type:
          - string
          - 'null'
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          - null
          description: 'What the spinner does on gimel: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: take_all. Taking turns only.'
          x-classic: take_all
          x-turns-only: true
        hey_does:
          type:
          - string
          - 'null'
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          - null
          description: 'What the spinner does on hey: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: take_half. Taking turns only.'
          x-classic: take_half
          x-turns-only: true
        shin_does:
          type:
          - string
          - 'null'
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          - null
          description: 'What the spinner does on shin: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: pay. Taking turns only.'
          x-classic: pay
          x-turns-only: true
        nun_amount:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: 'The pieces for nun, if it does take, pay or everyone_pays. Classic: 1. Taking
            turns only.'
          x-classic: 1
          x-turns-only: true
        gimel_amount:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: 'The pieces for gimel, if it does take, pay or everyone_pays. Classic: 1. Taking
            turns only.'
          x-classic: 1
          x-turns-only: true
        hey_amount:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: 'The pieces for hey, if it does take, pay or everyone_pays. Classic: 1. Taking
            turns only.'
          x-classic: 1
          x-turns-only: true
        last_letter:
          type:
          - string
          - 'null'
          enum:
          - shin
          - peh
          - null
          description: 'What the fourth letter is called in words. It changes no figure and no key. Classic:
            shin.'
          x-classic: shin
        hey_rounding:
          type:
          - string
          - 'null'
          enum:
          - up
          - down
          - null
          description: 'Whether hey takes 4 pieces of 7, or 3. Classic: up. Taking turns only.'
          x-classic: up
          x-turns-only: true
        refill_at:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 199
          description: 'The pot is low, and an ante is due, at this many pieces or fewer. Under two antes.
            Classic: 0. Taking turns only.'
          x-classic: 0
          x-turns-only: true
        refill:
          type:
          - string
          - 'null'
          enum:
          - when_low
          - never
          - null
          description: 'Whether a low pot calls for an ante, or may stay empty. Classic: when_low. Taking
            turns only.'
          x-classic: when_low
          x-turns-only: true
        opening_pot:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1000
          description: Pieces that the house puts in the pot, in place of the opening ante.
        extra_ante:
          type:
          - string
          - 'null'
          enum:
          - never
          - each_round
          - after_last_seat
          - each_spin
          - own_turn
          - null
          description: 'When else an ante is due: once everyone has spun since the last one, after the
            last seat, after every spin, or from the spinner alone before their own turn. Classic: never.
            Taking turns only.'
          x-classic: never
          x-turns-only: true
        double_stakes_minutes:
          type:
          - number
          - 'null'
          description: The ante, refill_at and every letter's amount double each time that this many minutes
            have passed.
          exclusiveMinimum: 0
          maximum: 10000
        out_when:
          type:
          - string
          - 'null'
          enum:
          - cannot_pay
          - broke
          - null
          description: 'Out only on a payment that you cannot make, or also on holding nothing. Classic:
            cannot_pay.'
          x-classic: cannot_pay
        nun_weight:
          type:
          - number
          - 'null'
          description: 'How often nun falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        gimel_weight:
          type:
          - number
          - 'null'
          description: 'How often gimel falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        hey_weight:
          type:
          - number
          - 'null'
          description: 'How often hey falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        shin_weight:
          type:
          - number
          - 'null'
          description: 'How often shin falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        eat_chance:
          type:
          - number
          - 'null'
          description: 'The chance, of 1, that a player eats a piece after their spin. Classic: 0.'
          minimum: 0
          maximum: 1
          x-chance: true
          x-classic: 0.0
        spin_limit:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000000
          description: Stop after this many spins; the richest wins.
          x-limit: true
        time_limit_minutes:
          type:
          - number
          - 'null'
          description: Stop after this many minutes; the richest wins.
          exclusiveMinimum: 0
          maximum: 10000
          x-limit: true
        round_limit:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: Stop after this many rounds; the richest wins.
          x-limit: true
        end_at:
          type:
          - string
          - 'null'
          enum:
          - last_player
          - first_out
          - first_gimel
          - null
          description: 'Play on until one is left, or stop when someone is out or, if taking turns, on
            the first gimel; the richest then wins. Classic: last_player.'
          x-classic: last_player
        seconds_per_spin:
          type:
          - number
          - 'null'
          description: 'The seconds that one throw takes. Classic: 8.'
          minimum: 0.1
          maximum: 600
          x-classic: 8.0
        bad_spin_chance:
          type:
          - number
          - 'null'
          description: 'The share of throws, of 1, that do not count and are thrown again. Classic: 0.'
          minimum: 0
          maximum: 0.9
          x-chance: true
          x-classic: 0.0
        stacks:
          type:
          - array
          - 'null'
          minItems: 2
          maxItems: 64
          description: The pieces that each seat holds, in place of players and pieces.
          x-position: true
          items:
            type: integer
            minimum: 0
            maximum: 64000
            description: One of them.
        pot:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 64000
          description: Pieces in the pot of a game under way. Needs stacks.
          x-position: true
        out:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 64
          description: The seats that have left a game under way.
          x-position: true
          items:
            type: integer
            minimum: 1
            maximum: 64
            description: One of them.
        turn:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 64
          description: 'The seat that spins next. Classic: 1. Taking turns only.'
          x-classic: 1
          x-turns-only: true
          x-position: true
        spins_since_ante:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 63
          description: 'Spins since the last ante by seats still in, in a game under way; read only by
            each_round. Classic: 0. Taking turns only.'
          x-classic: 0
          x-turns-only: true
          x-position: true
        spins_played:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1000000000
          description: 'Spins so far in a game under way; read only by double_stakes_minutes. The stakes
            given are always the opening ones. Classic: 0.'
          x-classic: 0
          x-position: true
        method:
          type:
          - string
          - 'null'
          enum:
          - auto
          - exact
          - simulate
          - null
          description: auto, the default, is exact when that fits the budget and simulated otherwise.
        games:
          type:
          - integer
          - 'null'
          minimum: 100
          maximum: 9007199254740991
          description: Games to simulate. By default, a fixed amount of work's worth, and at most a million.
          format: int64
        seed:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: The seed of a simulation; 0 by default.
          format: int64
        faces:
          type: array
          minItems: 0
          maxItems: 30000
          description: 'The faces as they fell. When all throw together, one for each seat still in, in
            seat order, spin after spin. One string will do too: `nun gimel hey`, or `NGH`.'
          items:
            type: string
            description: 'In any letter case: n, nun, noen, nisht, nischt, nichts, nit, nes, נ, ן, נון,
              נישט, ניט, נס, нун; g, gimel, gimmel, gimal, guimel, gants, gantz, ganz, gadol, ג, גימל,
              גמל, גאנץ, גדול, гимель, гимел; h, hey, hay, hei, he, hee, heh, hayh, halb, haya, hayah,
              ה, הא, הי, האלב, היה, хей, хэй; s, shin, schin, sjin, shtel, shtel ayn, shtel arayn, stell
              ein, sham, ש, שין, שטעל, שטעל איין, שטעל אריין, שם, шин, p, peh, pey, pei, pe, pay, po,
              poh, פ, ף, פא, פי, פה, пе, пей.'
        eaten:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 5000
          description: The pieces that were eaten.
          items:
            $ref: '#/components/schemas/Bite'
      required:
      - faces
      additionalProperties: false
    Step:
      type: object
      properties:
        spin:
          type: integer
          description: Spins played; step 0 is the start.
        position:
          description: The game as it then stood, valid input for the odds; null once it has been stopped.
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - type: 'null'
        win_chances:
          type: array
          description: Each seat's chance of winning from there, of 1.
          items:
            type: number
      required:
      - position
      - spin
      - win_chances
      additionalProperties: true
    Swing:
      type: object
      properties:
        spin:
          type: integer
          description: The spin, from 1.
        seat:
          type: integer
          description: The seat whose chance moved most.
        change:
          type: number
          description: The change in its win chance, of 1; negative for a loss.
      required:
      - change
      - seat
      - spin
      additionalProperties: true
    Replay:
      type: object
      properties:
        method:
          type: string
          enum:
          - exact
          - simulate
          description: exact if every step is.
        simulation:
          description: The fewest games of any step, and the seed that the steps' own come from; null
            if exact.
          anyOf:
          - $ref: '#/components/schemas/Simulation'
          - type: 'null'
        margin:
          type: number
          description: The largest margin of any win chance, of 1.
        steps:
          type: array
          description: The start, and the game after each spin.
          items:
            $ref: '#/components/schemas/Step'
        winner:
          type:
          - integer
          - 'null'
          description: The seat that won; null while the game goes on, or in a tie.
        biggest_swing:
          description: The spin that mattered most; null before the first, or if no change is clear of
            the noise.
          anyOf:
          - $ref: '#/components/schemas/Swing'
          - type: 'null'
        own_spin_luck:
          type: array
          description: For each seat, the sum of the changes in its win chance on its own spins.
          items:
            type: number
        winners:
          type: array
          description: The seats that share the win, once the game is over. Only with a limit, an extra
            key in the variant (such as end_at or opening_pot), extra_ante=own_turn or refill_at above
            1.
          items:
            type: integer
      required:
      - biggest_swing
      - margin
      - method
      - own_spin_luck
      - simulation
      - steps
      - winner
      additionalProperties: true
    FaceTally:
      type: object
      properties:
        face:
          type: string
          enum:
          - nun
          - gimel
          - hey
          - shin
          description: The face.
        count:
          type: integer
          description: Spins that fell on it.
        expected:
          type: number
          description: The spins that a fair dreidel would give it, on average.
        share:
          type:
          - number
          - 'null'
          description: Its share of the spins, of 1; null with no spins.
        low:
          type: number
          description: 'The low end of a 1 − alpha interval for its chance, of 1: Clopper and Pearson''s,
            or with sequential one that holds for all faces and all checks at once.'
        high:
          type: number
          description: The high end of that interval, of 1.
      required:
      - count
      - expected
      - face
      - high
      - low
      - share
      additionalProperties: true
    Weights:
      type: object
      properties:
        nun_weight:
          type: integer
          description: The spins that fell on nun, plus 1.
        gimel_weight:
          type: integer
          description: The spins that fell on gimel, plus 1.
        hey_weight:
          type: integer
          description: The spins that fell on hey, plus 1.
        shin_weight:
          type: integer
          description: The spins that fell on shin, plus 1.
      required:
      - gimel_weight
      - hey_weight
      - nun_weight
      - shin_weight
      additionalProperties: true
    DreidelCheck:
      type: object
      properties:
        spins:
          type: integer
          description: Spins in all.
        faces:
          type: array
          description: Nun, gimel, hey and shin.
          items:
            $ref: '#/components/schemas/FaceTally'
        chi_square:
          type: number
          description: Pearson's statistic, which has no unit.
        p_value:
          type: number
          description: The chance, of 1, that a fair dreidel gives a tally this uneven; with sequential,
            a bound on the chance that it ever looks this biased.
        test:
          type: string
          enum:
          - exact
          - chi_square
          - sequential
          description: 'How p_value was found: exact below 100 spins, unless sequential.'
        verdict:
          type: string
          enum:
          - biased
          - no_evidence_of_bias
          - too_few_spins
          description: No tally can show that a dreidel is fair.
        weights:
          description: This dreidel as input for the odds; none is 0.
          $ref: '#/components/schemas/Weights'
        note:
          type: string
          description: How faces was read. Only if it could have meant other faces.
      required:
      - chi_square
      - faces
      - p_value
      - spins
      - test
      - verdict
      - weights
      additionalProperties: true
    TalliesRequest:
      type: object
      properties:
        sheet:
          type: string
          description: 'Up to 200 dreidels, as a spreadsheet saves or pastes them: with commas, semicolons
            or tabs. A sheet has a row for each dreidel, with its counts under nun, gimel, hey and shin;
            or a row for each spin, with its letter and perhaps a name; or a column of letters for each
            dreidel, under its name.'
        alpha:
          type:
          - number
          - 'null'
          description: The chance, of 1, of wrongly calling any fair dreidel on the sheet biased; 0.05
            by default.
          minimum: 1.0e-09
          maximum: 0.5
          x-chance: true
      required:
      - sheet
      additionalProperties: false
    FaceCounts:
      type: object
      properties:
        nun:
          type: integer
          description: Throws that fell on nun.
        gimel:
          type: integer
          description: Throws that fell on gimel.
        hey:
          type: integer
          description: Throws that fell on hey.
        shin:
          type: integer
          description: Throws that fell on shin, or peh.
      required:
      - gimel
      - hey
      - nun
      - shin
      additionalProperties: true
    JudgedDreidel:
      type: object
      properties:
        name:
          type: string
          description: As the sheet has it, or Dreidel 1 and so on. It is a user's text.
        counts:
          description: The spins that fell on each face.
          $ref: '#/components/schemas/FaceCounts'
        p_value:
          type: number
          description: The chance, of 1, that a fair dreidel gives a tally this uneven.
        adjusted_p_value:
          type: number
          description: The same, allowing for the number of dreidels on the sheet by Holm's method.
        verdict:
          type: string
          enum:
          - biased
          - no_evidence_of_bias
          - too_few_spins
          description: biased if adjusted_p_value is below alpha.
        weights:
          description: This dreidel as input for the odds; none is 0.
          $ref: '#/components/schemas/Weights'
      required:
      - adjusted_p_value
      - counts
      - name
      - p_value
      - verdict
      - weights
      additionalProperties: true
    Tallies:
      type: object
      properties:
        summary:
          type: string
          description: What was found, about how many spins it takes to find a bias, and any row or column
            that was not counted. It quotes names from the sheet.
        dreidels:
          type: array
          description: In the order of the sheet.
          items:
            $ref: '#/components/schemas/JudgedDreidel'
        pooled:
          description: The check of all the spins, as if of one dreidel.
          $ref: '#/components/schemas/DreidelCheck'
        alike_p_value:
          type:
          - number
          - 'null'
          description: The chance, of 1, that dreidels which all have the same chances differ this much;
            null for one dreidel.
      required:
      - alike_p_value
      - dreidels
      - pooled
      - summary
      additionalProperties: true
    Coefficients:
      type: object
      properties:
        ab:
          type: number
          description: Spins for each unit of a·b.
        a:
          type: number
          description: Spins for each piece of a.
        b:
          type: number
          description: Spins for each piece of b.
        constant:
          type: number
          description: Spins.
      required:
      - a
      - ab
      - b
      - constant
      additionalProperties: true
    Form:
      type: object
      properties:
        coefficients:
          description: Of the form, at this pot.
          $ref: '#/components/schemas/Coefficients'
        spins:
          type: number
          description: The mean length that the form gives, in spins.
        difference:
          type:
          - number
          - 'null'
          description: That minus exact_spins, in spins; null without it.
      required:
      - coefficients
      - difference
      - spins
      additionalProperties: true
    Formula:
      type: object
      properties:
        a:
          type: integer
          description: Pieces that the next spinner holds.
        pot:
          type: integer
          description: Pieces in the pot.
        b:
          type: integer
          description: Pieces that the other player holds.
        published:
          description: The paper's form, constants as printed; null where it has none.
          anyOf:
          - $ref: '#/components/schemas/Form'
          - type: 'null'
        fitted:
          description: Least squares on exact values; null if a residual passes 0.001 spins.
          anyOf:
          - $ref: '#/components/schemas/Form'
          - type: 'null'
        fit_window:
          type: array
          description: The least and most pieces of a and b in the fit.
          items:
            type: integer
        largest_residual:
          type: number
          description: The fit's largest miss within its window, in spins.
        gamblers_ruin_spins:
          type: integer
          description: a·b, the mean spins of the gambler's ruin, as a yardstick.
        exact_spins:
          type:
          - number
          - 'null'
          description: The exact mean, in spins; null if over budget.
        exact_spins_margin:
          type:
          - number
          - 'null'
          description: A bound on its error, in spins.
      required:
      - a
      - b
      - exact_spins
      - exact_spins_margin
      - fit_window
      - fitted
      - gamblers_ruin_spins
      - largest_residual
      - pot
      - published
      additionalProperties: true
    Event:
      type: object
      properties:
        after_spin:
          type: integer
          minimum: 0
          maximum: 5000
          description: The spins that were complete when it happened; 0 is before the first.
        kind:
          type: string
          enum:
          - eat
          - give
          - leave
          - clock
          - stop
          description: 'eat: the seat''s pieces leave play. give: the seat gets pieces, and comes back
            in or joins. leave: the seat is out, with its pieces. clock: so many minutes have really passed.
            stop: play ends, and the richest wins.'
        seat:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 64
          description: For eat, give and leave. In a give, the number after the last seat joins the table.
        pieces:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 64000
          description: For give, and for eat, where it is 1 by default.
        from_seat:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 64
          description: 'For give: the lender. Without one they come from outside.'
        minutes:
          type:
          - number
          - 'null'
          description: 'For clock: since the start. The first clock has after_spin 0, and from then on
            only clocks move the timer and the doubling.'
          minimum: 0
          maximum: 10000
      required:
      - after_spin
      - kind
      additionalProperties: false
    Expect:
      type: object
      properties:
        stacks:
          type:
          - array
          - 'null'
          minItems: 2
          maxItems: 64
          description: The pieces that each seat holds; 0 if it is out.
          items:
            type: integer
            minimum: 0
            maximum: 64000
            description: One seat's.
        pot:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 64000
          description: Pieces in the pot, even if the game is over.
      additionalProperties: false
    LiveRequest:
      type: object
      properties:
        preset:
          type:
          - string
          - 'null'
          enum:
          - classic
          - speed
          - zeilberger
          - gimel_shin
          - coin_game
          - null
          description: Rules to start from; any field given beside it wins. Classic if not given.
        play:
          type:
          - string
          - 'null'
          enum:
          - turns
          - simultaneous
          - null
          description: 'One spinner at a time, or everyone at once. Classic: turns.'
          x-classic: turns
        players:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 64
          description: 'Seats, numbered from 1 in playing order. Classic: 4.'
          x-classic: 4
        pieces:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: 'Pieces each seat holds before the opening ante. Classic: 10.'
          x-classic: 10
        ante:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: 'Pieces that each player pays at an ante. Classic: 1.'
          x-classic: 1
        shin_cost:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: 'Pieces that a shin costs; its amount, whatever it does. Classic: 1.'
          x-classic: 1
        nun_does:
          type:
          - string
          - 'null'
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          - null
          description: 'What the spinner does on nun: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: nothing. Taking turns only.'
          x-classic: nothing
          x-turns-only: true
        gimel_does:
          type:
          - string
          - 'null'
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          - null
          description: 'What the spinner does on gimel: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: take_all. Taking turns only.'
          x-classic: take_all
          x-turns-only: true
        hey_does:
          type:
          - string
          - 'null'
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          - null
          description: 'What the spinner does on hey: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: take_half. Taking turns only.'
          x-classic: take_half
          x-turns-only: true
        shin_does:
          type:
          - string
          - 'null'
          enum:
          - nothing
          - take_all
          - take_half
          - take
          - pay
          - match_pot
          - lose_all
          - everyone_pays
          - null
          description: 'What the spinner does on shin: nothing; take the pot, half of it, or the letter''s
            amount; pay that amount, as many as the pot holds, or their whole stack; or have everyone
            pay the amount. Classic: pay. Taking turns only.'
          x-classic: pay
          x-turns-only: true
        nun_amount:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: 'The pieces for nun, if it does take, pay or everyone_pays. Classic: 1. Taking
            turns only.'
          x-classic: 1
          x-turns-only: true
        gimel_amount:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: 'The pieces for gimel, if it does take, pay or everyone_pays. Classic: 1. Taking
            turns only.'
          x-classic: 1
          x-turns-only: true
        hey_amount:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: 'The pieces for hey, if it does take, pay or everyone_pays. Classic: 1. Taking
            turns only.'
          x-classic: 1
          x-turns-only: true
        last_letter:
          type:
          - string
          - 'null'
          enum:
          - shin
          - peh
          - null
          description: 'What the fourth letter is called in words. It changes no figure and no key. Classic:
            shin.'
          x-classic: shin
        hey_rounding:
          type:
          - string
          - 'null'
          enum:
          - up
          - down
          - null
          description: 'Whether hey takes 4 pieces of 7, or 3. Classic: up. Taking turns only.'
          x-classic: up
          x-turns-only: true
        refill_at:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 199
          description: 'The pot is low, and an ante is due, at this many pieces or fewer. Under two antes.
            Classic: 0. Taking turns only.'
          x-classic: 0
          x-turns-only: true
        refill:
          type:
          - string
          - 'null'
          enum:
          - when_low
          - never
          - null
          description: 'Whether a low pot calls for an ante, or may stay empty. Classic: when_low. Taking
            turns only.'
          x-classic: when_low
          x-turns-only: true
        opening_pot:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1000
          description: Pieces that the house puts in the pot, in place of the opening ante.
        extra_ante:
          type:
          - string
          - 'null'
          enum:
          - never
          - each_round
          - after_last_seat
          - each_spin
          - own_turn
          - null
          description: 'When else an ante is due: once everyone has spun since the last one, after the
            last seat, after every spin, or from the spinner alone before their own turn. Classic: never.
            Taking turns only.'
          x-classic: never
          x-turns-only: true
        double_stakes_minutes:
          type:
          - number
          - 'null'
          description: The ante, refill_at and every letter's amount double each time that this many minutes
            have passed.
          exclusiveMinimum: 0
          maximum: 10000
        out_when:
          type:
          - string
          - 'null'
          enum:
          - cannot_pay
          - broke
          - null
          description: 'Out only on a payment that you cannot make, or also on holding nothing. Classic:
            cannot_pay.'
          x-classic: cannot_pay
        nun_weight:
          type:
          - number
          - 'null'
          description: 'How often nun falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        gimel_weight:
          type:
          - number
          - 'null'
          description: 'How often gimel falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        hey_weight:
          type:
          - number
          - 'null'
          description: 'How often hey falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        shin_weight:
          type:
          - number
          - 'null'
          description: 'How often shin falls, in any unit: its chance is this over the sum of the weights.
            Above 0, it must be at least 1/10,000 of the largest. Classic: 1.'
          minimum: 0
          maximum: 1000000
          x-classic: 1.0
        eat_chance:
          type:
          - number
          - 'null'
          description: 'The chance, of 1, that a player eats a piece after their spin. Classic: 0.'
          minimum: 0
          maximum: 1
          x-chance: true
          x-classic: 0.0
        spin_limit:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000000
          description: Stop after this many spins; the richest wins.
          x-limit: true
        time_limit_minutes:
          type:
          - number
          - 'null'
          description: Stop after this many minutes; the richest wins.
          exclusiveMinimum: 0
          maximum: 10000
          x-limit: true
        round_limit:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: Stop after this many rounds; the richest wins.
          x-limit: true
        end_at:
          type:
          - string
          - 'null'
          enum:
          - last_player
          - first_out
          - first_gimel
          - null
          description: 'Play on until one is left, or stop when someone is out or, if taking turns, on
            the first gimel; the richest then wins. Classic: last_player.'
          x-classic: last_player
        seconds_per_spin:
          type:
          - number
          - 'null'
          description: 'The seconds that one throw takes. Classic: 8.'
          minimum: 0.1
          maximum: 600
          x-classic: 8.0
        bad_spin_chance:
          type:
          - number
          - 'null'
          description: 'The share of throws, of 1, that do not count and are thrown again. Classic: 0.'
          minimum: 0
          maximum: 0.9
          x-chance: true
          x-classic: 0.0
        stacks:
          type:
          - array
          - 'null'
          minItems: 2
          maxItems: 64
          description: The pieces that each seat holds, in place of players and pieces.
          x-position: true
          items:
            type: integer
            minimum: 0
            maximum: 64000
            description: One of them.
        pot:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 64000
          description: Pieces in the pot of a game under way. Needs stacks.
          x-position: true
        out:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 64
          description: The seats that have left a game under way.
          x-position: true
          items:
            type: integer
            minimum: 1
            maximum: 64
            description: One of them.
        turn:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 64
          description: 'The seat that spins next. Classic: 1. Taking turns only.'
          x-classic: 1
          x-turns-only: true
          x-position: true
        spins_since_ante:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 63
          description: 'Spins since the last ante by seats still in, in a game under way; read only by
            each_round. Classic: 0. Taking turns only.'
          x-classic: 0
          x-turns-only: true
          x-position: true
        spins_played:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 1000000000
          description: 'Spins so far in a game under way; read only by double_stakes_minutes. The stakes
            given are always the opening ones. Classic: 0.'
          x-classic: 0
          x-position: true
        method:
          type:
          - string
          - 'null'
          enum:
          - auto
          - exact
          - simulate
          - null
          description: auto, the default, is exact when that fits the budget and simulated otherwise.
        games:
          type:
          - integer
          - 'null'
          minimum: 100
          maximum: 9007199254740991
          description: Games to simulate. By default, a fixed amount of work's worth, and at most a million.
          format: int64
        seed:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: The seed of a simulation; 0 by default.
          format: int64
        precision:
          type:
          - string
          - 'null'
          enum:
          - standard
          - display
          - null
          description: display solves only small games, and otherwise stops once a step's win chances
            are within 0.002 or it has played as many games as standard would. It is the default with
            events, and standard is without. Not with games.
        faces:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 30000
          description: 'The faces as they fell. When all throw together, one for each seat still in, in
            seat order, spin after spin. One string will do too: `nun gimel hey`, or `NGH`.'
          items:
            type: string
            description: 'In any letter case: n, nun, noen, nisht, nischt, nichts, nit, nes, נ, ן, נון,
              נישט, ניט, נס, нун; g, gimel, gimmel, gimal, guimel, gants, gantz, ganz, gadol, ג, גימל,
              גמל, גאנץ, גדול, гимель, гимел; h, hey, hay, hei, he, hee, heh, hayh, halb, haya, hayah,
              ה, הא, הי, האלב, היה, хей, хэй; s, shin, schin, sjin, shtel, shtel ayn, shtel arayn, stell
              ein, sham, ש, שין, שטעל, שטעל איין, שטעל אריין, שם, шин, p, peh, pey, pei, pe, pay, po,
              poh, פ, ף, פא, פי, פה, пе, пей.'
        eaten:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 5000
          description: The pieces that were eaten.
          items:
            $ref: '#/components/schemas/Bite'
        events:
          type:
          - array
          - 'null'
          minItems: 0
          maxItems: 10000
          description: What else happened at the table, in the order in which it did.
          items:
            $ref: '#/components/schemas/Event'
        expect:
          description: Your own count after the last face and event. If ours differs, the request is refused,
            giving both.
          anyOf:
          - $ref: '#/components/schemas/Expect'
          - type: 'null'
        detail:
          type:
          - string
          - 'null'
          enum:
          - position
          - summary
          - full
          - null
          description: position works out no odds; summary, the default, adds them; full adds the history.
      additionalProperties: false
    NextFace:
      type: object
      properties:
        face:
          type: string
          enum:
          - nun
          - gimel
          - hey
          - shin
          description: A face that the spinner can throw.
        win_chance:
          description: The spinner's chance of winning after it, of 1.
          $ref: '#/components/schemas/Estimate'
      required:
      - face
      - win_chance
      additionalProperties: true
    EventEffect:
      type: object
      properties:
        win_chance_changes:
          type: array
          description: What it did to each seat's chance, of 1.
          items:
            $ref: '#/components/schemas/Estimate'
      required:
      - win_chance_changes
      additionalProperties: true
    Player:
      type: object
      properties:
        seat:
          type: integer
          description: The seat's number, from 1.
        counts:
          description: Its throws, in the spins that are complete.
          $ref: '#/components/schemas/FaceCounts'
        pieces_won:
          type: integer
          description: What acting on those throws gained it, before antes, eating and events.
        pieces_expected:
          type: number
          description: What fresh throws at the same moments win on average.
        luckier_than:
          type: number
          description: The chance, of 1, that they would have won less, with a tie counting half. It is
            good to 0.01.
      required:
      - counts
      - luckier_than
      - pieces_expected
      - pieces_won
      - seat
      additionalProperties: true
    Live:
      type: object
      properties:
        spin:
          type: integer
          description: Spins completed.
        stacks:
          type: array
          description: The pieces that each seat holds.
          items:
            type: integer
        pot:
          type: integer
          description: Pieces in the pot.
        out:
          type: array
          description: The seats that have left.
          items:
            type: integer
        throwers:
          type: array
          description: The seats whose faces come next, in order.
          items:
            type: integer
        over:
          type: boolean
          description: Whether the game is over.
        winners:
          type: array
          description: The seats that share the win; empty until the game is over.
          items:
            type: integer
        position:
          description: Valid input for the odds, with the limits counted down; null when over.
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - type: 'null'
        method:
          type:
          - string
          - 'null'
          enum:
          - exact
          - simulate
          - null
          description: How the present odds were worked out.
        simulation:
          description: The games for the present odds, and the seed that each step's comes from.
          anyOf:
          - $ref: '#/components/schemas/Simulation'
          - type: 'null'
        win_chances:
          type:
          - array
          - 'null'
          description: Each seat's chance of winning, of 1.
          items:
            $ref: '#/components/schemas/Estimate'
        minutes_left:
          description: The mean minutes still to play.
          anyOf:
          - $ref: '#/components/schemas/Estimate'
          - type: 'null'
        if_next:
          type:
          - array
          - 'null'
          description: What each face would do; null when all spin at once, or when over.
          items:
            $ref: '#/components/schemas/NextFace'
        luck:
          type:
          - array
          - 'null'
          description: For each seat, the sum of the changes in its chance on its own spins.
          items:
            $ref: '#/components/schemas/Estimate'
        biggest_swing:
          description: The spin that mattered most; null before the first, or if no change is clear of
            the noise.
          anyOf:
          - $ref: '#/components/schemas/Swing'
          - type: 'null'
        history:
          type:
          - array
          - 'null'
          description: Every seat's chance at the start and right after each spin, before any events that
            follow it, rounded; only in full detail.
          items:
            type: array
            items:
              type: number
        note:
          type:
          - string
          - 'null'
          description: Why figures that were asked for are null, or leave faces out; and how faces were
            read that could have meant others.
        events:
          type:
          - array
          - 'null'
          description: One for each of the request's events; null when luck is.
          items:
            $ref: '#/components/schemas/EventEffect'
        players:
          type:
          - array
          - 'null'
          description: Each seat's throws, and its luck in pieces.
          items:
            $ref: '#/components/schemas/Player'
      required:
      - biggest_swing
      - events
      - history
      - if_next
      - luck
      - method
      - minutes_left
      - note
      - out
      - over
      - players
      - position
      - pot
      - simulation
      - spin
      - stacks
      - throwers
      - win_chances
      - winners
      additionalProperties: true
    Preset:
      type: object
      properties:
        name:
          type: string
          description: The value to give as `preset`.
        variant:
          description: The rules, with every field resolved. Valid input for the odds.
          $ref: '#/components/schemas/Variant'
        rules_text:
          type: string
          description: The rules in a few plain sentences.
        source:
          type: string
          description: Where these rules come from.
      required:
      - name
      - rules_text
      - source
      - variant
      additionalProperties: true
    Presets:
      type: object
      properties:
        presets:
          type: array
          description: The presets.
          items:
            $ref: '#/components/schemas/Preset'
      required:
      - presets
      additionalProperties: true
    Job:
      type: object
      properties:
        id:
          type: string
          description: The same request is the same job.
        status:
          type: string
          enum:
          - queued
          - running
          - done
          - failed
          - cancelled
          description: Where the job has got to.
        progress:
          type: number
          description: The share of the work done, from 0 to 1.
        result:
          description: The answer, once done.
          anyOf:
          - $ref: '#/components/schemas/Odds'
          - type: 'null'
        problem:
          description: Why it failed, if it did.
          anyOf:
          - $ref: '#/components/schemas/Problem'
          - type: 'null'
        expires_at:
          type: string
          format: date-time
          description: The time until which the job is kept, at least.
      required:
      - expires_at
      - id
      - problem
      - progress
      - result
      - status
      additionalProperties: true
    Embed:
      type: object
      properties:
        version:
          type: string
          enum:
          - '1.0'
          description: Of oEmbed.
        type:
          type: string
          enum:
          - rich
          description: The answer is HTML.
        title:
          type: string
          description: The card's title.
        provider_name:
          type: string
          description: The page's name.
        provider_url:
          type: string
          description: The page's address.
        html:
          type: string
          description: An iframe, and a script that fits its height to the card.
        width:
          type: integer
          description: The frame's greatest width, in pixels.
        height:
          type: integer
          description: The frame's height without the script, in pixels.
      required:
      - height
      - html
      - provider_name
      - provider_url
      - title
      - type
      - version
      - width
      additionalProperties: true
    Health:
      type: object
      properties:
        status:
          type: string
          enum:
          - ok
          description: The process is alive.
      required:
      - status
      additionalProperties: true
    Readiness:
      type: object
      properties:
        status:
          type: string
          enum:
          - ready
          description: The engines are warm.
        version:
          type: string
          description: The release.
        cache:
          type: string
          enum:
          - memory
          - redis
          - redis_down
          description: 'Where answers are kept. While Redis takes no writes: in memory, and jobs are refused.'
      required:
      - cache
      - status
      - version
      additionalProperties: true
