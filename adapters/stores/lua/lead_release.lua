local reference, token, apology = unpack(ARGV, 2)
local lead, id = shard .. 'lead:' .. reference, owner(reference)

if call('HGET', lead, 'token') ~= token then return 'lease lost' end
local fields, soonest = call('HGETALL', lead), math.huge
for at = 1, #fields, 2 do
  if string.sub(fields[at], 1, 3) == 'to:' then soonest = math.min(soonest, tonumber(fields[at + 1]) or math.huge) end
end

call('HDEL', lead, 'token')
if soonest < math.huge then
  call('ZADD', shard .. 'leads-due', soonest, reference)
  ring()
else
  call('ZREM', shard .. 'leads-due', reference)
end
if apology and not is_newer(shard .. 'talk:' .. id) then
  call('RPUSH', shard .. 'outbox:' .. id, apology)
  wake(id)
end
