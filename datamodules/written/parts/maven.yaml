# Model-written descriptions of those of MAVEN's types that a sentence can describe.
Achieve: A goal is reached.
Adducing: Someone cites or refers to something.
Agree_or_refuse_to_act: Someone agrees or refuses to do something.
Aiming: An action is aimed at a target.
Arranging: Someone plans or organises something.
Arrest: The authorities take someone into custody.
Arriving: Someone or something reaches, enters or returns to a place.
Assistance: Someone helps another.
Attack: A force or person strikes, raids, bombs or invades an enemy.
Award: A prize is given.
Becoming: Something turns into something else.
Becoming_a_member: Someone joins a group.
Being_in_operation: A machine or service is running.
Besieging: An army encircles or blockades a place.
Bodily_harm: People suffer wounds or other injuries.
Bringing: Something is brought or carried to a place.
Building: Something is built or set up.
Catastrophe: A storm, an accident or another disaster happens.
Causation: One thing causes or leads to another.
Cause_change_of_position_on_a_scale: An amount is raised or lowered.
Cause_change_of_strength: Something gets stronger or weaker.
Cause_to_amalgamate: Several things are merged into one.
Cause_to_be_included: Something is included in or added to a whole.
Cause_to_make_progress: Something is improved, advanced or promoted.
Change: Something changes.
Change_event_time: An event is delayed, extended or called off.
Change_of_leadership: A ruler is replaced, by a vote, a coup or a revolt.
Check: A fact or an identity is confirmed.
Choosing: Someone or something is picked or elected.
Collaboration: Parties work together.
Come_together: People gather in one place.
Coming_to_be: Something forms, arises or occurs.
Coming_to_believe: Someone reaches a conclusion.
Commerce_buy: Someone purchases goods.
Commerce_pay: Money is paid.
Commerce_sell: Goods are sold.
Commitment: Someone makes a promise.
Committing_crime: The law is broken.
Communication: People speak, negotiate or exchange messages.
Competition: Players or teams take part in a match, race or tournament.
Confronting_problem: Someone faces a difficulty.
Connect: Two things are linked or attached.
Conquering: One side defeats another or captures its territory.
Containing: Something holds or consists of other things.
Control: Someone commands, rules or occupies something.
Convincing: Someone advises or persuades another.
Cost: Something costs an amount of money.
Create_artwork: A picture, film or design is made.
Creating: Something new is produced or founded.
Criminal_investigation: The police or an inquiry look into an offence.
Cure: An illness is treated or relieved.
Damaging: Property is harmed, but not destroyed.
Death: People lose their lives.
Deciding: Someone makes a decision.
Defending: Someone protects a place or holds off an attack.
Departing: Someone leaves a place.
Destroying: Something is wrecked or wiped out.
Dispersal: Something spreads out, scatters or dissipates.
Earnings_and_losses: Someone gains or loses something.
Education_teaching: People are taught or trained.
Employment: Someone is hired, or works for an employer.
Emptying: A place is cleared or evacuated.
Escaping: People flee, retreat or get away.
Exchange: Two parties swap things.
Expansion: Something grows in size.
Expend_resource: Money or supplies are spent or used up.
Expressing_publicly: Something is announced, declared or broadcast.
Extradition: A suspect is handed to another country.
Filling: An area is filled or covered.
Forming_relationships: A couple marries, gets engaged or separates.
GetReady: Someone prepares for something.
Getting: Someone wins, gains or obtains something.
GiveUp: Someone abandons or quits something.
Giving: Something is given, granted or offered.
Hiding_objects: Something is hidden from view.
Hindering: An activity is disrupted or held back.
Hold: A show or gathering is held or performed.
Hostile_encounter: Two sides fight a battle or a war.
Imposing_obligation: Someone is required to do something.
Influence: One thing affects another.
Judgment_communication: Someone blames, criticises or praises another.
Justifying: Someone gives a reason or an excuse for an act.
Kidnapping: People are abducted, or a vehicle is hijacked.
Killing: Someone or something takes a person's life.
Know: Someone finds out or becomes aware of something.
Legal_rulings: A judge or jury gives a verdict or a sentence.
Limiting: Something is restricted.
Manufacturing: Goods are produced.
Military_operation: Armed forces wage a campaign.
Motion: Something moves.
Motion_directional: Something passes, crosses, rises or falls.
Name_conferral: Something is given a name.
Openness: A place is opened or closed.
Participation: Someone takes part in an event.
Patrolling: Guards patrol an area or escort someone.
Perception_active: Someone sees, watches or feels something.
Placing: Something is put in a place.
Practice: People rehearse or exercise.
Presence: Someone or something appears or is present.
Preserving: Something is kept as it is.
Preventing_or_letting: An action is allowed or prevented.
Prison: Someone is kept in prison.
Process_end: Something comes to an end.
Process_start: Something begins.
Protest: People demonstrate against something.
Publishing: A book, record or report comes out.
Quarreling: People argue or dispute something.
Ratification: A treaty or law is approved.
Receiving: Someone receives or accepts something.
Recording: Something is recorded or documented.
Recovering: Something is regained or restored.
Reforming_a_system: An institution is reorganised.
Releasing: A captive is set free.
Removing: Something is taken away or eliminated.
Reporting: Someone reports news or an incident.
Request: Someone demands, orders or calls for something.
Rescuing: People are saved from danger.
Research: Scientists test or study something.
Resolve_problem: A problem or dispute is settled.
Response: Someone reacts to an event.
Reveal_secret: Something hidden is disclosed or admitted.
Revenge: Someone retaliates.
Rewards_and_punishments: Someone is punished or rewarded.
Robbery: A person or place is robbed or looted.
Scouring: An area is searched.
Scrutiny: Something is examined or monitored closely.
Self_motion: Someone marches, sails, flies or lands.
Sending: Someone or something is sent somewhere.
Sign_agreement: An agreement is signed.
Social_event: A festival, concert or conference takes place.
Statement: Someone states or claims something.
Submitting_documents: Papers are filed with an authority.
Supply: Someone provides what others need.
Supporting: Someone backs a person or a cause.
Surrendering: A side gives itself up to the enemy.
Surrounding: Something is surrounded.
Suspicion: Someone is suspected.
Telling: Someone tells or informs another.
Temporary_stay: Someone stays in a place for a while.
Terrorism: Terrorists carry out a bombing or another attack.
Testing: Something is tested.
Theft: Something is stolen.
Traveling: Someone goes on a trip, tour or visit.
Use_firearm: A gun is fired.
Using: Something is used for a purpose.
Violence: Riots or other violent unrest break out.
Warning: Someone warns of a danger, or makes a threat.
Wearing: Someone has clothes on.
Writing: A text is written.
