local id, token, serial, kind, state = unpack(ARGV, 2)
local change = cjson.decode(ARGV[7])
local FIRST_OUTGOING = 8
local talk, inbox, outbox = shard .. 'talk:' .. id, shard .. 'inbox:' .. id, shard .. 'outbox:' .. id

local function decoded(stored)
  local readable, record = pcall(cjson.decode, stored)
  return readable and type(record) == 'table' and record or {}
end

-- Whether a reply or a failure is known to belong to an application that stays.
local function of_another(record, application)
  return application and type(record.application) == 'number' and record.application ~= application
end

local function erase_records(application)
  local gone, references = {}, call('SMEMBERS', shard .. 'owns:' .. id)
  for _, reference in ipairs(references) do
    local number = tonumber(call('HGET', shard .. 'lead:' .. reference, 'application'))
    gone[reference] = not application or number == application
  end
  for _, reference in ipairs(references) do
    local stored = call('GET', shard .. 'failure:' .. reference)
    local failure = decoded(stored or '')
    local spared = (failure.kind == 'lead' and gone[failure.payload] == false) or of_another(failure, application)
    if gone[reference] or (stored and not spared) then discard(reference) end
  end
end

local function erase_replies(application)
  for _, stored in ipairs(call('LRANGE', outbox, 0, -1)) do
    local reply = decoded(stored)
    if not (of_another(reply, application) or (application and reply.apology == true)) then
      call('LREM', outbox, 1, stored)
      call('HSET', talk, 'delivered', 'inf')
    end
  end
end

local function erase_events(before, seconds)
  for _, record in ipairs(call('LRANGE', inbox, 0, -1)) do
    local readable, later = pcall(function() return cjson.decode(record).event.sent_at >= before end)
    if not (readable and later) then call('LREM', inbox, 1, record) end
  end
  local erased = shard .. 'erased:' .. id
  call('SET', erased, math.max(before, tonumber(call('GET', erased)) or before), 'EX', seconds)
end

local function erase(before, application, seconds)
  local _, first = head(id)
  erase_records(application)
  erase_replies(application)
  if not application then erase_events(before, seconds) end
  local _, now_first = head(id)
  if now_first ~= first then call('HDEL', talk, 'tries', 'doubt') end
end

if not holds(id, token, serial) then
  -- The same write again, because its answer was lost.
  if holds(id, token, serial + 1) then return describe(id, head(id)) end
  return 'lease lost'
end

-- A full Redis refuses a script only at its first write, and only if that write could take memory.
call('HSET', talk, 'format', FORMAT)
if kind ~= 'hold' then
  call('LPOP', kind == 'send' and outbox or inbox)
  call('HDEL', talk, 'tries', 'doubt')
end
if change.erase then erase(change.erase.before, change.erase.application, change.erase.seconds) end
if state ~= '' then call('HSET', talk, 'state', state) end
if change.delete then call('HDEL', talk, 'state') end
if change.review_at then call('ZADD', shard .. 'review', change.review_at, id) end
if change.delivered_at then call('HSET', talk, 'delivered', change.delivered_at) end
if change.failure then set_aside(change.failure.id, change.failure.record) end
if #ARGV >= FIRST_OUTGOING then call('RPUSH', outbox, unpack(ARGV, FIRST_OUTGOING)) end
spend(id, change.tokens)
for _, lead in ipairs(change.leads or {}) do
  call('HSET', shard .. 'lead:' .. lead.reference, 'format', FORMAT, 'record', lead.record, 'application', lead.application)
  call('ZADD', shard .. 'leads', lead.made_at, lead.reference)
  call('ZADD', shard .. 'leads-due', now, lead.reference)
  call('SADD', shard .. 'owns:' .. id, lead.reference)
  ring()
end

if kind == 'hold' then return release(id) end
return advance(id, serial + 1)
