# A conference programme: three inputs in one Join, two of which keep their unmatched rows.
pipeline:
  transforms:
    - type: ReadFromCsv
      name: Talks
      config:
        path: talks.csv

    - type: ReadFromCsv
      name: Speakers
      config:
        path: speakers.csv

    - type: Create
      name: Rooms
      config:
        elements:
          - {id: R1, name: Great Hall, seats: 400}
          - {id: R2, name: Library, seats: 80}
          - {id: R3, name: Workshop, seats: 35}
          - {id: R4, name: Roof Garden, seats: 60}

    - type: Join
      name: Bookings
      input:
        talks: Talks
        speakers: Speakers
        rooms: Rooms
      config:
        # Every talk and every room stays. A speaker who gives no talk does not.
        type:
          outer: [talks, rooms]
        equalities:
          - {talks: speaker_id, speakers: id}
          - {talks: room_id, rooms: id}
        # A list keeps columns; a map renames them, as new: old.
        fields:
          talks: [title]
          speakers: {speaker: name}
          rooms: {room: name, capacity: seats}

    # The columns of a side that found no match are null.
    - type: MapToFields
      name: Programme
      input: Bookings
      config:
        language: python
        append: true
        fields:
          status:
            expression: >-
              'room is free' if title is None
              else 'needs a speaker' if speaker is None
              else 'needs a room' if room is None
              else 'confirmed'
            output_type: string

    - type: WriteToCsv
      name: Save programme
      input: Programme
      config:
        path: out/programme.csv

x-tenon:
  version: 1
  layout:
    Talks: [0, 0]
    Speakers: [0, 120]
    Rooms: [0, 240]
    Bookings: [280, 120]
    Programme: [560, 120]
    Save programme: [840, 120]
